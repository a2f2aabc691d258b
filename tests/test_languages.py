import sys

import pytest

from bench import interpreter

CASES = [((3, 4), 12), ((5, 6), 30), ((0, 9), 0)]
SOLUTIONS = [
    ("python", "lambda a:lambda b:a*b", "curried function"),
    ("python", "lambda a,k=0:lambda b:print(a*b)", "curried printing function"),
    ("python2", "lambda a,b:int(`a*b`)", "function"),
    ("python2", "def f(a,b):print a*b", "printing function"),
    ("python2", "print input()*input()", "program"),
    ("pypy", "lambda a,b:a*b", "function"),
    ("javascript", "(a,b)=>a*b", "function"),
    ("javascript", "a=>b=>a*b", "curried function"),
    ("javascript", "f=(a,b)=>a&&b+f(a-1,b)", "function"),
    ("javascript", "g=a=>BigInt(a);(a,b)=>g(a)*g(b)", "function"),
    ("javascript", "const f=(a,b)=>a*b,g=a=>0", "function"),
    ("javascript", "function(a,b){return a*b}", "function"),
    ("javascript", "function g(a,b){console.log(a*b)}", "printing function"),
    ("javascript", "[a,b]=(require('fs').readFileSync(0)+'').split`\n`;console.log(a*b)", "program"),
    ("ruby", "->a,b{a*b}", "function"),
    ("ruby", "->a{->b{a*b}}", "curried function"),
    ("ruby", "f=->a,b{a>0?b+f[a-1,b]:0}", "function"),
    ("ruby", "def m(a,b)puts a*b end", "printing function"),
    ("ruby", "->a,b{$><<a*b}", "printing function"),
    ("ruby", "->a,b{?(;?#;a*b}", "function"),
    ("ruby", "->a,b do a*b end", "function"),
    ("ruby", "def m a,b\n  a*b\nend", "function"),
    ("ruby", "f=->a,b{a*b};1.times{p f[gets.to_i,gets.to_i]}", "program"),
    ("javascript", "M=Math,f=(a,b)=>M.abs(a*b)\nh=5", "function"),
    ("javascript", "with(Math)f=(a,b)=>abs(a*b)", "function"),
    ("python2", "def f(a,b):print a*b*N,\nN=1", "printing function"),
    ("ruby", 'f=->a,b,c=?@{"#{"(".scan(/[(#]/)}"&&a*b}', "function"),
    ("ruby", "proc{_1*_2}", "function"),
    ("ruby", "p gets.to_i*gets.to_i", "program"),
    ("perl", "print<>*<>", "program"),
    ("bash", "read a;read b;echo $[a*b]", "program"),
    ("c", 'main(a,b){scanf("%d%d",&a,&b);printf("%d",a*b);}', "program"),
]


@pytest.mark.parametrize(("language", "code", "style"), SOLUTIONS)
def test_every_language_and_form(bench, language, code, style):
    interpreter(language)
    bench.cases("c", CASES)
    bench.write("solutions/c/right.x", code)
    bench.write("solutions/c/wrong.x", code.replace("*", "+").replace("b+f", "b*f"))
    bench.write(
        "solutions/c/solutions.toml", "".join(f"['{n}.x']\nlanguage='{language}'\n" for n in ("right", "wrong"))
    )
    assert [result["verdict"] for result in bench.json("score")["results"]] == ["pass", "wrong"]
    assert f"| {style} " in bench.read("scoreboard.md")


@pytest.mark.parametrize(
    ("language", "file", "code", "verdict"),
    [
        ("javascript", "a.js", "s=0;(a,b)=>s+=a*b", "not-reusable"),
        ("javascript", "a.js", "(a,b)=>{for(;;);}", "timeout"),
        ("javascript", "a.js", "(a,b)=>a.x.y", "error"),
        ("ruby", "a.rb", "s=0;->a,b{s+=a*b}", "not-reusable"),
        ("ruby", "a.rb", "->a,b{'x'*10**10}", "limit"),
        ("ruby", "a.rb", "->a,b{a/0}", "error"),
        ("python2", "a.py2", "lambda a,b:a/0", "error"),
        ("bash", "a.sh", "yes", "limit"),
        ("c", "a.c", "main(){*(int*)0=1;}", "error"),
        ("c", "a.c", "main({", "error"),
    ],
)
def test_failures_in_other_languages(bench, language, file, code, verdict):
    interpreter(language)
    bench.cases("c", CASES, "timeout=3")
    assert bench.check("c", code, file=file)["verdict"] == verdict


@pytest.mark.parametrize(
    ("language", "file", "code"), [("javascript", "a.js", "(a,b)=>a.x.y"), ("ruby", "a.rb", "->a,b{a+}")]
)
def test_a_trace_names_only_the_solution(bench, language, file, code):
    interpreter(language)
    bench.cases("c", CASES)
    bench.write(f"solutions/c/{file}", code)
    shown = bench("check", status=1).stdout.partition("replay:")[0]
    assert f"solution{file[1:]}:1" in shown
    assert "golfbench" not in shown


def test_python2_gets_plain_strings(bench):
    interpreter("python2")
    bench.cases("c", [((["ab"],), ["AB"])])
    assert bench.check("c", "lambda a:map(str.upper,a)", file="a.py2")["verdict"] == "pass"


def test_a_chosen_minor_version(bench):
    bench.cases("c", [((), sys.version_info.minor)])
    result = bench.check(
        "c", "import sys\nlambda:sys.version_info[1]", "--language", f"python3.{sys.version_info.minor}"
    )
    assert result["verdict"] == "pass"
    assert "uv python install 3.99" in bench.check("c", "0", "--language", "python3.99")["failure"]["reason"]


def test_flags_arguments_shapes_headers_and_footers(bench):
    interpreter("perl")
    bench.cases("c", [(("ab",), "abab"), (("x",), "xx")], "shapes={'letters':lambda s:([*s],)}")
    files = {
        "flag.pl": ("$_ x=2", "flags=['-pl']"),
        "argv.py": ("import sys;print(sys.argv[1]*2)", "input='arguments'"),
        "shape.py": ("lambda a:''.join(a+a[:0].copy()+a)", "shape='letters'"),
        "wrapped.py": ("lambda s:s*K", "header='''K=2;g=\\'''\nfooter='print(g(input()))'"),
    }
    for name, (code, _) in files.items():
        bench.write(f"solutions/c/{name}", code)
    bench.write("solutions/c/solutions.toml", "".join(f"['{name}']\n{notes}\n" for name, (_, notes) in files.items()))
    assert [result["bytes"] for result in bench.json("score", status=0)["results"]] == [31, 6, 34, 12]
    for style in "program, -pl", "program, arguments", "function, input as letters", "program, header, footer":
        assert style in bench.read("scoreboard.md")


def test_write_input_is_only_for_the_standard_arguments(bench):
    bench.cases("c", [(("ab",), 2)], "write_input=lambda s:f'<{s}>',shapes={'letters':lambda s:([*s],)}")
    standard, shaped = "print(len(input()[1:-1]))", "print(len(eval(input())))"
    assert bench.check("c", standard)["verdict"] == "pass"
    bench.write("solutions/c/solutions.toml", "['a.py']\nshape='letters'")
    assert (
        bench.check("c", shaped).items() >= {"verdict": "pass", "convention": ["input as letters"], "notes": []}.items()
    )
    [note] = bench.check("c", standard)["notes"]
    assert "write_input is only for the standard arguments" in note


def test_a_workspace_adds_a_language_with_no_code(bench):
    bench.settings("[languages.sed]\nextensions=['.sed']\ncommands=['sed']\nrun=['{command}','-f','{file}']")
    bench.cases("c", [(("ab",), "abab")])
    assert bench.check("c", "s/.*/&&/", file="a.sed")["verdict"] == "pass"
    assert bench.json("languages", "sed", "python")["languages"][0]["verdict"] == "untested"


def test_a_dead_shim_does_not_count_and_an_install_does(bench):
    bench.cases("c", [((), 1)])
    bench.write("path/python3.98", "#!/bin/sh\nexit 127").chmod(0o755)
    bench.environment |= {"PATH": str(bench.root / "path"), "UV_PYTHON_INSTALL_DIR": str(bench.root / "uv")}
    assert bench.check("c", "print(1)", "--language", "python3.98")["verdict"] == "skipped"
    bench.write("uv/cpython-3.98.0/bin/python3.98", "#!/bin/sh\necho 1").chmod(0o755)
    assert bench.check("c", "print(1)", "--language", "python3.98")["verdict"] == "pass"


def test_the_self_test_can_fail(bench):
    interpreter("perl")
    bench.settings("[languages.perl]\nhello = 'print 7'")
    assert [entry["verdict"] for entry in bench.json("languages", "bash", "perl", status=1)["languages"]] == [
        "pass",
        "wrong",
    ]


def test_a_language_whose_interpreter_is_a_python_script_is_not_run_as_python(bench):
    bench.write("backward.py", "import sys\nexec(open(sys.argv[1]).read()[::-1])")
    run = ["{command}", str(bench.root / "backward.py"), "{file}"]
    bench.settings(f"[languages.backward]\nextensions=['.back']\ncommands=[{sys.executable!r}]\nrun={run}")
    bench.cases("c", CASES, "io='flexible'")
    result = bench.check("c", "a,b=eval(input());print(a*b)"[::-1], file="a.back")
    assert (result["verdict"], result["convention"]) == ("pass", ["input on one line, with commas"])
