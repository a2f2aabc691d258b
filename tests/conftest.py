import signal

import pytest

pytest.register_assert_rewrite("bench")

from bench import Bench  # noqa: E402

# A shell starts a background job with SIGINT ignored, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path / "workspace")


@pytest.fixture
def double(bench):
    bench.add_double()
    return bench


@pytest.fixture(scope="session")
def bundled(tmp_path_factory):
    """The five challenges without their solutions. Tests share it, and with it the generated cases."""
    bench = Bench(tmp_path_factory.mktemp("bundled") / "workspace")
    bench.add_bundled()
    bench.settings("", cases=1000)
    return bench
