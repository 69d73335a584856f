import io
import os
import shutil
import sys
from pathlib import Path

import pytest

from handrail.cli.main import main


@pytest.fixture
def cafe(tmp_path, monkeypatch):
    """A copy of the sample project, as `cafe` in the working folder."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(Path(__file__).with_name("cafe"), "cafe")
    Path("cafe/tests").mkdir()
    return Path("cafe")


@pytest.fixture
def command(monkeypatch, capfd, sqlite_environment):
    """Runs `handrail` in this process, and gives its exit status and all that it printed."""
    monkeypatch.setattr(os, "environ", dict(sqlite_environment))

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["handrail", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        try:
            main()
        except SystemExit as stop:
            if isinstance(stop.code, str):
                return 1, capfd.readouterr().out + stop.code
            return stop.code, capfd.readouterr().out
        return 0, capfd.readouterr().out

    return run
