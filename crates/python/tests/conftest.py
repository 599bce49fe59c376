import os
import subprocess

import pytest


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the binary that FLEETGEN names, in a temporary folder that is also the current one."""
    monkeypatch.chdir(tmp_path)

    def run(words, check=True):
        command = [os.environ.get("FLEETGEN", "fleetgen"), *words.split()]
        return subprocess.run(command, check=check, capture_output=True, text=True)

    return run
