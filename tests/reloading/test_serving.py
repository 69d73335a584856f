import re

import pytest

from handrail import Handrail
from handrail.agents.authenticator import Authenticator
from handrail.errors import SetupError
from handrail.reloading.reloader import is_reloading_on
from handrail.settings import Settings
from tests.support.server import serving

CALLBACK = """name: Callback
description: Ask us to call you back
examples: [Please call me back, Can somebody phone me?]
fields:
  day: {type: date, ask: On which day?}
start: only
nodes:
  only:
    actions:
      - collect: [day]
      - say: Noted, the old way.
"""
HOURS = """name: Hours
description: Hear the opening hours
examples: [When are you open?, What time do you close?]
start: only
nodes:
  only:
    actions:
      - say: From nine to five.
"""


@pytest.mark.anyio
async def test_a_running_server_follows_its_folder(tmp_path, environment):
    (folder := tmp_path / "graphs").mkdir()
    workers = 2 if "DATABASE_URL" in environment else 1
    token = Authenticator(Settings(environment)).issue("ada", 600)

    def save(name, source):
        (folder / f".{name}.tmp").write_text(source)
        (folder / f".{name}.tmp").replace(folder / name)

    def logged(text):
        server.wait_for(rf"\A(?s:.*?{re.escape(text)}){{{workers}}}")

    save("callback.yaml", CALLBACK)
    with serving("--graphs", folder, "--workers", workers, environment=environment) as server:
        logged("Following")
        earliest = server.converse(token, "Please call me back")["sessionId"]

        save("callback.yaml", CALLBACK.replace("[day]", "[dey]"))
        save("hours.yml", HOURS)
        save("wording.yaml", "greeting: Ahoy!")
        logged("callback.yaml:10: ")
        assert server.converse(token, "When do you open on Monday?")["response"] == "From nine to five."
        assert server.converse(token, "Hello")["response"].startswith("Ahoy!")
        assert server.converse(token, "Please call me back", "Friday")["response"] == "Noted, the old way."

        save("callback.yaml", CALLBACK.replace("old", "new"))
        logged("callback.yaml has no problems any more")
        later = server.converse(token, "Please call me back")["sessionId"]

        (folder / "callback.yaml").unlink()
        save("mcp.json", '{"mcpServers": {}}')
        logged("Callback removed")
        logged("mcp.json has changed. Restart")
        assert server.converse(token, "Please call me back")["intent"] is None
        assert server.converse(token, "I like turtles", "Friday", session_id=earliest)["response"].endswith("old way.")

    # Only the database still has the version that this session began with.
    async with Handrail(folder, environment=environment) as restarted:
        assert (await restarted.turn("Friday", token=token, session_id=later)).response == "Noted, the new way."


def test_reloading_can_be_turned_off():
    assert is_reloading_on(Settings()) and not is_reloading_on(Settings({"HANDRAIL_RELOAD": "False"}))
    with pytest.raises(SetupError, match="Use true or false"):
        is_reloading_on(Settings({"HANDRAIL_RELOAD": "never"}))
