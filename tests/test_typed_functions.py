"""Functions in C, Haskell and R: their forms, their values, and the links that are written for them."""

import math
import random
import re
import tomllib

import pytest

from bench import EXTENSIONS, interpreter, judged
from golfbench.sharing.links import read_link
from sites import run_on_site

pytestmark = pytest.mark.languages

SUM = [((3, 4), 7), ((5, -6), -1), ((0, 9), 9)]
TOTAL = [(([1, -2, 3],), 6), (([],), 0), (([0, 7],), 7)]
SCALED = [(([1, 0, 3], 2), [2, 0, 6]), (([5], 3), [15]), (([4, 0], -1), [-4, 0])]
HALVED = [((3.5,), 1.75), ((1,), 0.5), ((-8,), -4)]
LENGTH = [(("abc",), 3), (("",), 0), (('x "y"\n',), 6)]
UPPER = [(("abc",), "ABC"), (("xy",), "XY")]
STARS = [((3,), "***"), ((2,), "**")]
TRACE = [(([[1, 2], [3, 4]],), 5), (([[5, 0, 1], [0, 6, 1], [1, 1, 1]],), 12)]
COUNTED = [(("banana", "a"), 3), (("xyz", "q"), 0)]
RANGE = [((3,), [0, 1, 2]), ((1,), [0]), ((4,), [0, 1, 2, 3])]
IN_ARGUMENT = "answer left in the argument"

RIGHT = [
    ("c", "f(a,b){return a+b;}", SUM, []),
    ("c", "f(a,b){a+=b;}", SUM, []),
    ("c", "s;g(a,b){s=a+b;}", SUM, []),
    ("c", "f(a){return a;}s(a,b,t){t=f(a);return t+b;}", SUM, []),
    ("c", '#define R return\n#define L long\nL f(L a,L b){R "}"?a+b:0;}', SUM, []),
    ("c", "#define f(a,b)a+b", SUM, []),
    ("c", 'f(a,b){printf("%d",a+b);}', SUM, ["printing"]),
    ("c", "long f(long a,long b){return a+b;}", [((2**40, 2**41), 3 * 2**40)], []),
    ("c", "float f(float x){return x/2;}", HALVED, []),
    ("c", "double f(x)double x;{return x*pow(2,-1);}", HALVED, []),
    ("c", "s;f(a,n)int*a;{for(s=0;n--;)s+=abs(a[n]);return s;}", TOTAL, []),
    ("c", "f(int n,long a[]){return n?labs(*a)+f(n-1,a+1):0;}", TOTAL, []),
    ("c", "f(char*s){return strlen(s);}", LENGTH, []),
    ("c", "f(s){s=strlen(s);}", LENGTH, []),
    ("c", "f(int*s){return*s?1+f(s+1):0;}", [(("né€",), 3), (("",), 0)], []),
    ("c", "f(char*s){for(;*s;)*s++-=32;}", UPPER, [IN_ARGUMENT]),
    ("c", "char*f(char*s){for(char*t=s;*t;)*t++-=32;return s;}", UPPER, []),
    ("c", 'f(n){n="***"+3-n;}', STARS, []),
    ("c", "f(n){return 64+n;}", [((1,), "A"), ((2,), "B")], []),
    ("c", "f(n,o)char*o;{for(;n--;)o[n]=42;}", STARS, [IN_ARGUMENT]),
    ("c", "void f(int n,int*o){for(;n--;)o[n]=n;}", RANGE, [IN_ARGUMENT]),
    ("c", "*f(n){int*o=calloc(9,4);for(;n--;)o[n]=n;return o;}", RANGE, []),
    ("c", "f(a,n,k)int*a;{for(;n--;)a[n]*=k;}", SCALED, [IN_ARGUMENT]),
    ("c", "f(a,k,n)int*a;{for(;n--;)a[n]*=k;}", SCALED, ["input as arrays with their lengths last", IN_ARGUMENT]),
    ("c", "f(int**m,int n){return n--?m[n][n]+f(m,n):0;}", TRACE, []),
    ("c", "f(m,h,w,s)int*m;{for(s=0;h--;)s+=m[h*w+h];return s;}", TRACE, []),
    ("c", "f(char*s,char c){return*s?(*s==c)+f(s+1,c):0;}", COUNTED, []),
    ("c", "f(s,c)char*s;{return*s?(*s==c)+f(s+1,c):0;}", COUNTED, ["input as character codes"]),
    ("c", "f(char**w,int n){return n?strlen(*w)+f(w+1,n-1):0;}", [((["ab", "cde"],), 5), ((["x"],), 1)], []),
    ("haskell", "f a b=a+b", SUM, []),
    ("haskell", "a%b=a+b", SUM, []),
    ("haskell", "(+)", SUM, []),
    ("haskell", "f=id;a!b=f a+b", SUM, []),
    ("haskell", "a#b=print$a+b", SUM, ["printing"]),
    ("haskell", "sum.map abs", TOTAL, []),
    ("haskell", "sum.map g\ng x|x<0= -x|1>0=x", TOTAL, []),
    ("haskell", "length", LENGTH, []),
    ("haskell", "(/2)", HALVED, []),
    ("haskell", "import Data.Char\nmap toUpper", UPPER, []),
    ("haskell", "reverse", [(('é\n"\x011',), '1\x01"\né'), (("ab",), "ba")], []),
    ("haskell", "(`replicate`'*')", STARS, []),
    ("haskell", "{-# LANGUAGE LambdaCase #-}\nf= \\case n->[0..n-1]", RANGE, []),
    ("haskell", "l#k=map(*k)l", SCALED, []),
    ("haskell", "f m=sum$zipWith(!!)m[0..]", TRACE, []),
    ("haskell", "f n=2^n", [((100,), 2**100), ((0,), 1)], []),
    ("haskell", "s#c=sum[1|x<-s,x==c]", COUNTED, ["input as Char"]),
    ("haskell", "sum.map fst", [(([[1, 2], [3, 4]],), 4), (([[5, 6]],), 5)], ["input as Haskell tuples"]),
    ("r", "\\(a,b)a+b", SUM, []),
    ("r", "function(a,b){\n a+b\n}", SUM, []),
    ("r", "sum", SUM, []),
    ("r", "`+`", SUM, []),
    ("r", '"+"', SUM, []),
    ("r", "\\(a)\\(b)a+b", SUM, ["curried"]),
    ("r", "\\(a,b)cat(a+b)", SUM, ["printing"]),
    ("r", "my.sum<-function(a,b)a+b", SUM, []),
    ("r", "`?`=abs;c=0\n\\(x)sum(?x)", TOTAL, []),
    ("r", "\\(x)sum(g(x))\ng=abs", TOTAL, []),
    ("r", "nchar", LENGTH, []),
    ("r", "toupper", [*UPPER, (("é",), "É")], []),
    ("r", "\\(x)x/2", HALVED, []),
    ("r", "\\(x,k)x*k", SCALED, []),
    ("r", "\\(m)sum(diag(m))", TRACE, ["input as matrices"]),
    ("r", "diag", [((2,), [[1, 0], [0, 1]]), ((1,), [[1]])], []),
    ("r", "\\(w)sapply(w,nchar)", [((["ab", "cde"],), [2, 3]), ((["x"],), [1])], []),
]


def words(value):
    return re.findall(r"-?\d+(?:\.\d*[1-9])?|[^\W\d]+|\*+", value if isinstance(value, str) else str(value))


@pytest.mark.parametrize(("language", "code", "cases", "convention"), RIGHT)
def test_a_function_passes_and_its_link_runs(bench, language, code, cases, convention):
    interpreter(language)
    bench.cases("c", cases)
    name = f"a.{EXTENSIONS[language]}"
    result = bench.check("c", code, file=name)
    assert (result["failure"], result["form"], result["convention"]) == (None, "function", convention)
    snippet = read_link(bench("answer", f"solutions/c/{name}").stdout)
    assert snippet.code == code.encode()
    printed = run_on_site(snippet, language, bench.root / "ato")
    if language == "r":  # It prints places and names beside the items.
        printed = re.sub(r"\[[\d,]+\]|\b(ab|cde|x)\b", "", printed)
    printed = re.sub(r"\.0\b", "", printed)
    assert words(printed) == [word for _, expected in cases for word in words(expected)]


@pytest.mark.parametrize(
    ("language", "code", "cases", "verdict", "reason"),
    [
        ("c", "f(a,b){return a-b;}", SUM, "wrong", "expected 7, got -1"),
        ("c", "f(a,b,unset){return a+b+unset;}", SUM, "wrong", "expected 7"),
        ("c", "s;f(a,b){return s+=a+b;}", SUM, "not-reusable", "passes alone"),
        ("c", "s;f(a,b){return s++?a+b:a==3?7:0;}", SUM, "wrong", "got 0"),
        ("c", 'f(a,b){printf("%d",a*b);}', SUM, "wrong", "got 12"),
        ("c", "f(a,b){return a+b+b/a;}", [((0, 9), 9)], "error", "Floating point"),
        ("c", "f(a,b){for(;;);}", SUM, "timeout", "no answer"),
        ("c", "f(a,b){return a+;}", SUM, "error", "expected expression"),
        ("c", "f(a,n,k)int*a;{for(;n--;)a[n]+=k;}", SCALED, "wrong", "expected 2, got 3"),
        ("c", "f(n,o)int*o;{for(;n--;)o[n]=n+!n;}", RANGE, "wrong", "expected 0, got 1"),
        ("c", "*f(n){int*o=calloc(9,4);for(n++;n--;)o[n]=n;return o;}", RANGE, "wrong", "3"),
        ("haskell", "(-)", SUM, "wrong", "expected 7, got -1"),
        ("haskell", "a%b=a+head[]", SUM, "error", "empty list"),
        ("haskell", "a%b=a+c", SUM, "error", "solution.hs:1:7"),
        ("haskell", "f a=a+1", SUM, "error", "fewer arguments"),
        ("haskell", "f n=[0..]", RANGE, "limit", "output"),
        ("r", "\\(a,b)a-b", SUM, "wrong", "expected 7, got -1"),
        ("r", "s=0;\\(a,b)s<<-s+a+b", SUM, "not-reusable", "passes alone"),
        ("r", "\\(a,b)a+z", SUM, "error", "'z' not found"),
        ("r", "\\(a,b)c(a+b,0)", SUM, "wrong", "expected 7"),
    ],
)
def test_a_wrong_function_fails(tmp_path, language, code, cases, verdict, reason):
    result = judged(tmp_path, language, code, cases, timeout=2)
    assert result["verdict"] == verdict
    assert reason in result["failure"]["reason"]


@pytest.mark.parametrize(
    ("language", "code", "convention"),
    [
        ("c", "f(b,a){a-=b;}", ["arguments reversed"]),
        ("haskell", "subtract", ["arguments reversed"]),
        ("haskell", "f(a,b)=a-b", ["arguments as one tuple"]),
        ("haskell", "foldl1(-)", ["arguments as one tuple"]),
        ("r", "\\(x)-diff(x)", ["arguments as one tuple"]),
    ],
)
def test_a_flexible_challenge_finds_their_choices(bench, language, code, convention):
    interpreter(language)
    bench.cases("c", [((3, 4), -1), ((9, 2), 7), ((0, 5), -5)], "io='flexible'")
    name = f"a.{EXTENSIONS[language]}"
    result = bench.check("c", code, file=name)
    assert (result["failure"], result["convention"]) == (None, convention)
    printed = run_on_site(read_link(bench("answer", f"solutions/c/{name}").stdout), language, bench.root / "ato")
    assert printed.replace("[1]", "").split() == ["-1", "7", "-5"]


@pytest.mark.parametrize(("language", "code"), [("c", "f(n){n*=6;n/=3;}"), ("haskell", "(*2)"), ("r", "\\(n)n*2")])
def test_generated_cases_and_shrinking(double, language, code):
    interpreter(language)
    name = f"a.{EXTENSIONS[language]}"
    assert double.check("double", code, "--exhaustive", file=name)["cases"] > 3000
    wrong = {"c": "f(n){n=n%500*2;}", "haskell": "(*2).(`mod`500)", "r": "\\(n)n%%500*2"}[language]
    assert double.check("double", wrong, file=name)["failure"]["args"][0] in range(500, 1000)


def test_a_c_function_from_flags_and_a_pinned_argument(bench):
    interpreter("c")
    bench.cases("c", UPPER)
    settings = f"['a.c']\nflags=['-DS=char*s']\nconvention=['{IN_ARGUMENT}']"
    bench.write("solutions/c/solutions.toml", settings)
    assert bench.check("c", "f(S){for(;*s;)*s++-=32;}", file="a.c")["verdict"] == "pass"


def test_a_post_names_the_flag_that_a_last_sum_needs(bench):
    interpreter("c")
    bench.cases("c", SUM)
    assert "-ftrapv" in bench.check("c", "f(a,b){a+=b;}", file="a.c")["notes"][0]
    assert bench("answer", "solutions/c/a.c").stdout.startswith("# C (gcc) `-ftrapv`, 13 bytes")
    assert bench.check("c", "f(a,b){return a+=b;}", file="a.c")["notes"] == []


def test_a_c_array_is_never_read_without_an_expected_answer(bench):
    interpreter("c")
    bench.cases("c", [((5,), [1, 2, 3, 4, 5]), ((2,), [1, 2])])
    assert "zeros at the end" in bench.check("c", "f(n,o)int*o;{for(;n;n--)o[n-1]=n;}", file="a.c")["notes"][0]
    assert bench.json("run", "solutions/c/a.c", "3") == [1, 2, 3]
    assert "cannot be a reference" in bench.refusal("reference", "solutions/c/a.c")


def test_r_may_return_an_empty_vector(tmp_path):
    cases = [(([2, -1],), [2]), (([-1],), [])]
    assert judged(tmp_path, "r", "\\(x)x[x>0]", cases)["failure"] is None


def test_the_flags_of_our_own_link_are_not_imported(bench):
    interpreter("c")
    bench.cases("c", SUM)
    bench.write("solutions/c/solutions.toml", "['a.c']\nflags=['-DR=return']")
    post = bench("answer", bench.write("solutions/c/a.c", "f(a,b){R a+b;}")).stdout
    assert "the footer now runs" in bench("import", "-", "-o", "solutions/c/b.c", stdin=post).stdout
    assert tomllib.loads(bench.read("solutions/c/solutions.toml"))["b.c"]["flags"] == ["-DR=return"]


def test_a_c_function_is_compiled_once(double, tmp_path):
    log = tmp_path / "log"
    wrapper = double.write("cc", f'#!/bin/sh\necho "$1" >>{log}\nexec {interpreter("c")} "$@"\n')
    wrapper.chmod(0o755)
    double.settings(f"[languages.c]\ncommands=['{wrapper}']")
    assert double.check("double", "f(n){return n%900*2;}", file="a.c")["verdict"] == "wrong"
    assert log.read_text().split().count("-w") == 1


def random_text(rng):
    return "".join(rng.choices("a1 \\\"'\n\t\x01\x0e\x7fH&é€😀", k=rng.randint(0, 8)))


def random_float(rng):
    return rng.choice([math.inf, -math.inf, 0.1, -2.5e-300, 1e22, rng.random()])


@pytest.mark.parametrize(
    ("language", "code", "make"),
    [
        ("c", "char*f(char*s){return s;}", random_text),
        ("c", "int*f(int*s){return s;}", random_text),
        ("c", "double f(double x){return x;}", random_float),
        ("c", "long f(long n){return n;}", lambda rng: rng.randint(-(2**63), 2**63 - 1) >> rng.randrange(64)),
        ("c", "long*f(long*a){return a;}", lambda rng: [rng.randint(-9, 9) for _ in range(rng.randint(0, 5))]),
        ("haskell", "id", random_text),
        ("haskell", "id", random_float),
        ("haskell", "id", lambda rng: [(rng.randint(-(2**70), 2**70), random_text(rng), True)] * rng.randint(0, 2)),
        ("r", "identity", random_text),
        ("r", "identity", random_float),
        ("r", "identity", lambda rng: [[rng.randint(-9, 9)] * rng.randint(0, 2) for _ in range(rng.randint(0, 3))]),
        ("r", "identity", lambda rng: {"a": rng.random(), random_text(rng) + "b": [True, "x"]}),
    ],
)
def test_values_come_back_unchanged(tmp_path, language, code, make):
    rng = random.Random(7)
    values = {repr(value): value for value in (make(rng) for _ in range(40))}.values()
    assert judged(tmp_path, language, code, [((value,), value) for value in values])["failure"] is None
