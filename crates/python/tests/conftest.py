import os
import signal
import subprocess

import pytest

# A run under `nohup` or `&` ignores Ctrl-C, and every child would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the binary that FLEETGEN names, in a temporary folder that is also the current one."""
    monkeypatch.chdir(tmp_path)

    def run(words, check=True):
        command = [os.environ.get("FLEETGEN", "fleetgen"), *words.split()]
        return subprocess.run(command, check=check, capture_output=True, text=True)

    return run
