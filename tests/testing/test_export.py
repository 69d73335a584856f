import os
from pathlib import Path
from uuid import uuid4

import httpx

from tests.support.server import PREFIX, serving


def test_sessions_of_a_running_server_are_exported_as_tests_that_pass(cafe, command, environment):
    os.environ.update(environment)
    token, chat_id = command("token", "--sub", "ada", "--permission", "order:write")[1].strip(), str(uuid4())
    with serving("--graphs", cafe.resolve(), environment=environment) as server:

        def begin(message, *later, **options):
            body, headers = {"message": message} | options, {"Authorization": f"Bearer {token}"}
            session_id = httpx.post(f"{server.address}{PREFIX}/message", json=body, headers=headers).json()["sessionId"]
            assert server.converse(token, *later, session_id=session_id)["completed"]
            return session_id

        order = begin("tomorrow", "12", "yes", "make it 2 cups", "yes", intent="Order", timezone="Asia/Tokyo")
        begin("Open my locker", "ada@example.com", "4321", chat_session_id=chat_id)
        locker = begin("Open my locker", "8765", chat_session_id=chat_id)
        sources = [command("export", each, "--graphs", cafe)[1] for each in (order, locker)]
        assert "There is no session" in command("export", uuid4(), "--graphs", cafe)[1]
        assert "Give --graphs the folder" in command("export", order)[1]

    assert "intent: Order" in sources[0] and "- saved:" in sources[0] and "sub: ada" in sources[0]
    assert "new_session: true" in sources[1] and "# Turn 5 held a secret" in sources[1]
    assert "4321" not in sources[1] and "8765" not in sources[1]
    for number, source in enumerate(sources):
        (cafe / f"tests/{number}.yaml").write_text(source)
    status, output = command("test", cafe)
    assert status == 0 and "2 passed" in output, output

    (cafe / "order.yaml").write_text((cafe / "order.yaml").read_text().replace("Your code is", "Code"))
    assert command("export", order, "--graphs", cafe)[1].startswith("# This test does not pass yet: turn 5")


def test_a_missing_database_is_named_and_not_made(cafe, command):
    status, output = command("export", uuid4(), "--graphs", cafe)
    assert status == 1 and "There is no database at" in output
    assert list(Path().iterdir()) == [cafe]
