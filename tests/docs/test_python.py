import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import handrail
from handrail.api.routes import PREFIX

PAGE = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")


@pytest.fixture
def saved(tmp_path, monkeypatch, sqlite_environment):
    """The page's files, saved where it says."""
    (tmp_path / "graphs").mkdir()
    files = re.findall(r"^Save this as `(.+?)`.*\n\n```\w+\n((?s:.*?))^```", PAGE, re.MULTILINE)
    assert len(files) == PAGE.count("```") / 2
    for name, source in files:
        (tmp_path / name).write_text(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", sqlite_environment)


def test_the_script_books_a_collection(saved, capsys):
    runpy.run_path("talk.py")
    question, answer = capsys.readouterr().out.splitlines()
    assert "Shall we collect AB-1234 on Tuesday" in question
    assert answer == "That is collection 1."


def test_the_application_serves_a_conversation(saved):
    with TestClient(runpy.run_path("main.py")["app"]) as client:
        client.headers["Authorization"] = f"Bearer {client.post('/chat-token').json()}"
        reply = client.post(f"/chat{PREFIX}/message", json={"message": "Please collect my parcel"}).json()
    assert reply["response"].endswith("What is the code on the parcel?")


def test_every_public_name_is_there_and_described():
    assert all(getattr(handrail, name).__name__ == name and f"`{name}`" in PAGE for name in handrail.__all__)


def test_the_command_line_imports_none_of_the_api():
    script = "import sys, handrail.cli.main; print(*{'fastapi', 'mcp', 'numpy', 'pydantic'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
