import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from bench import Started, eventually, require

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these tests read /proc")

RUNAWAYS = {
    "loop.py": ("while 1:0", "timeout"),
    "power.py": ("lambda n:9**9**9", "timeout"),
    "endless_generator.py": ("lambda n:(x for x in iter(int,1)if x)", "timeout"),
    "deaf.py": ("import signal as s;s.signal(15,s.SIG_IGN);print(2,flush=1);sum(range(10**12))", "timeout"),
    "hog.py": ("lambda n:[0]*10**10", "limit"),
    "hog_program.py": ("a=bytearray(10**10);print(1)", "limit"),
    "flood.py": ("while 1:print('x'*999)", "limit"),
    "flood_function.py": ("def f(n):\n while 1:print('x'*999)", "limit"),
    "flood_caught.py": ("import os\nwhile 1:\n try:os.write(1,b'x'*99999)\n except:0", "limit"),
    "huge_value.py": ("lambda n:'x'*10**8", "limit"),
    "segfault.py": ("import ctypes\nlambda n:ctypes.string_at(0)", "error"),
    "exit.py": ("import os\nlambda n:os._exit(0)", "error"),
    "exit_program.py": ("import os;os._exit(3)", "error"),
    "late_segfault.py": ("import os;print(int(input())*2,flush=1);os.kill(os.getpid(),11)", "pass"),
    "noisy.py": ("import os;os.write(2,b'x'*3*10**7);print(int(input())*2)", "pass"),
    "sleeper.py": ("import os,time\nif os.fork():print(int(input())*2)\nelse:time.sleep(999)", "pass"),
    "daemon.py": (
        "import os,time\nif os.fork():time.sleep(.05);print(int(input())*2)\nelse:os.setsid();time.sleep(999)",
        "pass",
    ),
    "litter.py": (
        "import os;n=len(os.listdir());os.makedirs('a/b');open('a/b/c','w');os.chmod('a',0);print(int(input())*2+n)",
        "pass",
    ),
    "self_editing.py": ("print(int(input())*2);open(__file__,'w')", "pass"),
}


def survivors(bench):
    """Processes of this test: each has the test's own temporary folder in its environment."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            found += [process.name] * (str(bench.temporary).encode() in (process / "environ").read_bytes())
        except OSError:
            continue
    return found


def is_clean(bench):
    return not survivors(bench) and not list(bench.temporary.iterdir())


def test_each_runaway_gets_its_verdict_and_leaves_nothing(bench):
    bench.cases("c", [((n,), n * 2) for n in range(1, 7)])
    bench.settings("timeout = 2")
    for name, (code, _) in RUNAWAYS.items():
        bench.write(f"solutions/c/{name}", code)
    assert bench.verdicts() == {name: verdict for name, (_, verdict) in RUNAWAYS.items()}
    assert is_clean(bench)


def test_a_solution_that_ends_its_fork_server_is_an_error(bench):
    bench.cases("c", [((), 1)])
    bench.write("solutions/c/a.py", "import os,time;os.kill(os.getppid(),9);time.sleep(99)")
    bench.write("solutions/c/b.py", "print(1)")
    assert bench.verdicts("--jobs", "1") == {"a.py": "error", "b.py": "pass"}
    assert is_clean(bench)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_stopping_a_run_leaves_nothing(bench, stop, send):
    bench.cases("c", [((), 1)], "timeout=500")
    bench.write("solutions/c/a.py", "import os;os.fork()or os.setsid();open('started','w')\nwhile 1:0")
    with bench.start("score", start_new_session=True) as run:
        eventually(lambda: list(bench.temporary.glob("*/work/started")))
        send(run.pid, stop)
        assert "Traceback" not in run.communicate()[1]
    if stop != signal.SIGKILL:
        assert run.returncode == 130
        assert is_clean(bench)
    eventually(lambda: is_clean(bench))
    assert not (bench.root / "scoreboard.md").exists()


def test_a_signal_that_wakes_nobody_still_stops_the_run(bench):
    """`interrupt_main` leaves Python as a signal does that comes just when the main thread falls asleep."""
    bench.cases("c", [((), 1)], "timeout=500")
    bench.write("solutions/c/a.py", "open('started','w')\nwhile 1:0")
    script = """if 1:
        import _thread, sys, threading
        from golfbench.commands import main
        threading.Thread(target=lambda: (sys.stdin.read(1), _thread.interrupt_main())).start()
        main()
    """
    command = [sys.executable, "-c", script, "check"]
    with Started(command, cwd=bench.root, env=bench.environment, stdin=subprocess.PIPE) as run:
        eventually(lambda: list(bench.temporary.glob("*/work/started")))
        run.communicate()
    assert run.returncode == 130
    assert is_clean(bench)


@pytest.mark.parametrize("stuck", ["sum(range(10**14))", "__import__('re').match('(a+)+b', 'a' * 99)"])
def test_ctrl_c_stops_a_checker_that_is_stuck_in_c(bench, stuck):
    bench.cases("c", [((), 1)], f"timeout=500, compare=lambda *_: open('started', 'w') and {stuck}")
    bench.write("solutions/c/a.py", "lambda:2")
    with bench.start("check") as run:
        eventually((bench.root / "started").exists)
        run.send_signal(signal.SIGINT)
    assert run.returncode == 130
    eventually(lambda: is_clean(bench))


def test_ctrl_c_in_a_finaliser_is_not_swallowed(bench):
    bench.cases("c", [((), 1)], "timeout=500")
    finaliser = "\nimport signal\ntype('T', (), {'__del__': lambda _: signal.raise_signal(signal.SIGINT)})()"
    bench.declare("c", bench.read("reference/c/challenge.py") + finaliser)
    bench.write("solutions/c/a.py", "while 1:0")
    with bench.start("check") as run:
        assert run.communicate()[1] == ""
    assert run.returncode == 130


def test_ctrl_c_while_a_command_is_imported_is_no_verdict(double):
    double.write("tabulate.py", "import signal;signal.raise_signal(signal.SIGINT)")
    assert double("score", status=130).stderr == ""


def test_runs_at_once_corrupt_nothing(double):
    for number in range(4):
        double.write(f"solutions/double/{number}.py", "lambda n:n*2" + " " * number)
    runs = [double.start("check", f"solutions/double/{number}.py", "--exhaustive") for number in range(4)]
    runs += [double.start("score") for _ in range(2)]
    assert [run.communicate() and run.returncode for run in runs] == [0] * 6
    records = json.loads(double.read("ledger.json"))["challenges"]["double"]
    assert (len(records["exhaustive"]), len(records["history"])) == (4, 4)


def test_the_sandbox_hides_files_and_the_network(bench):
    require(shutil.which("bwrap"), "bubblewrap")
    require(shutil.which("gcc"), "gcc")
    bench.cases("c", [((), 0)])
    secret = bench.write("secret.txt", "mine")
    with socket.create_server(("127.0.0.1", 0)) as server:
        bench.write("solutions/c/file.py", f"import os\nlambda:+os.path.exists({str(secret)!r})")
        bench.write(
            "solutions/c/net.py", f"import socket;print(int(not socket.socket().connect_ex({server.getsockname()})))"
        )
        bench.write("solutions/c/plain.sh", "echo 0")
        bench.write("solutions/c/compiled.c", 'main(){puts("0");}')
        assert bench.verdicts() == {"file.py": "wrong", "net.py": "wrong", "plain.sh": "pass", "compiled.c": "pass"}
        assert set(bench.verdicts("--sandbox").values()) == {"pass"}
    assert is_clean(bench)


def test_the_sandbox_is_refused_without_bubblewrap(double):
    double.environment["PATH"] = str(double.temporary)
    assert "needs bubblewrap" in double.refusal("check", "--sandbox")
