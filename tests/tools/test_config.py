import json

import pytest

from handrail.graphs.document import GraphError
from handrail.tools.config import load_servers

URL = '"url": "http://127.0.0.1:9/mcp"'


@pytest.mark.parametrize("layout", [{"indent": "\t"}, {"separators": (",", ":")}, {"indent": 2, "ensure_ascii": False}])
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_the_usual_form_is_read_however_it_was_saved(tmp_path, layout, encoding, newline):
    servers = {
        "crm": {"url": "http://${HOST:-127.0.0.1}/mcp", "headers": {"X-Key": "${env:KEY}"}, "forwardToken": True},
        "diary": {"command": "diary", "args": ["--port", 80, "", "Zoë 🎂 #1"], "env": {"KEY": "${KEY}"}},
    }
    (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": servers}, **layout), encoding, newline=newline)
    crm, diary = load_servers(tmp_path, {"KEY": "a$b\n"}).values()
    assert (crm.url, crm.headers, crm.forward_token) == ("http://127.0.0.1/mcp", {"X-Key": "a$b"}, True)
    assert (diary.args, diary.env, diary.forward_token) == (["--port", "80", "", "Zoë 🎂 #1"], {"KEY": "a$b\n"}, False)
    assert diary.cwd == str(tmp_path.resolve())


@pytest.mark.parametrize(
    ("entry", "line", "advice"),
    [
        (f'{URL},\n"forwardtoken": true', 4, "Did you mean `forwardToken`?"),
        (f'{URL}\n"forwardToken": true', 4, "missing or extra comma"),
        (f"{URL},\n{URL}", 4, "given twice"),
        (f'{URL},\n"headers": {{"X-Key": "${{UNSET}}"}}', 4, "UNSET is not set"),
        (f'{URL},\n"headers": {{"X-Key": "${{BLANK}}"}}', 4, "BLANK is not set"),
        (f'{URL},\n"headers": {{"X-Key": "“hunter2”"}}', 4, "cannot send `X-Key`"),
        (f'{URL},\n"type": "sse"', 4, "cannot be `sse`"),
        (f'{URL}, "forwardToken": true, "headers": {{"authorization": "hunter2"}}', 2, "two tokens"),
        (f'{URL}, "command": "crm"', 2, "either `url` or `command`"),
        (f'{URL}, "env": {{"KEY": "hunter2"}}', 2, "has `env`"),
        ('"url": "localhost:8000"', 3, "not a web address"),
        ('"url": "http://localhost:port"', 3, "not a web address"),
        ('"command": "crm",\n"args": "--stdio"', 4, '["first", "second"]'),
        ('"command": "crm",\n"cwd": "nowhere"', 4, "is not a folder"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line_and_no_secret(tmp_path, entry, line, advice):
    (tmp_path / "mcp.json").write_text('{"mcpServers": {\n"crm": {\n' + entry + "\n}}}", "utf-8")
    with pytest.raises(GraphError) as refused:
        load_servers(tmp_path, {"BLANK": ""})
    assert str(refused.value).startswith(f"{tmp_path / 'mcp.json'}:{line}: ")
    assert advice in str(refused.value)
    assert "hunter2" not in str(refused.value)
