import json
import subprocess

from handrail.checking.editor_schema import graph_schema
from tests.support.server import HANDRAIL


def test_a_new_project_calls_its_tool_with_no_python_on_the_path(tmp_path, command, sqlite_environment):
    folder = tmp_path / "my bot"
    status, output = command("init", folder)
    assert status == 0 and f"handrail test '{folder}'" in output
    assert json.loads((folder / "graph.schema.json").read_text()) == graph_schema()
    environment, typed = sqlite_environment | {"PATH": str(tmp_path)}, "Call me back on 416-555-0142 tomorrow\nyes\n"
    output = subprocess.check_output([*HANDRAIL, "chat", folder], input=typed, env=environment, text=True)
    callback = json.loads((folder / "callbacks.jsonl").read_text())
    assert callback["phone"] == "+14165550142" and f"Your reference is {callback['reference']}." in output


def test_nothing_is_overwritten(tmp_path, command):
    (tmp_path / "mcp.json").write_text("mine")
    status, output = command("init", tmp_path)
    assert status == 1 and "already has mcp.json. Nothing was written." in output
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert "Not a directory" in command("init", tmp_path / "mcp.json")[1]
