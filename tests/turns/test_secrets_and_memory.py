import logging
from uuid import uuid4

import pytest
from sqlalchemy import select

from handrail.agents.authenticator import Caller
from handrail.assembly import assemble
from handrail.dialogue.engine import replay
from handrail.errors import BadRequest, MissingPermission
from handrail.settings import Settings
from handrail.storage.tables import metadata
from handrail.tools.results import ToolResult
from handrail.turns.messages import TurnRequest
from tests.support.fake_openai import fake_openai

pytestmark = pytest.mark.anyio

CODE = "482913"
SIGN_IN = r"""
name: SignIn
description: Prove who you are
internal: true
returns: [member]
remember: [member]
fields:
  email: {type: email, from_token: email}
  code: {type: text, pattern: '\d{6}', secret: true, ask: What is the code?}
start: known
nodes:
  known: {next: [{when: member, to: done}, ask]}
  ask:
    actions:
      - collect: code
      - {call: verify, effect: read, with: {email: email, code: code}, save: {member: result.member, echo: result.echo}}
    validate: {check: member, otherwise: Wrong code., attempts: 3}
    next: done
  done: {}
"""
NOTE = """
name: Note
description: Leave a note
examples: [I want to leave a note]
fields: {note: {type: text, verbatim: true}}
start: write
nodes:
  write:
    actions: [{run: SignIn, save: {member: result.member}}, {collect: note}]
    outcome: noted
"""


class Verifier:
    def __init__(self):
        self.sent = []

    async def call(self, call, token, key):
        self.sent.append(call.arguments)
        code = call.arguments["code"]
        return ToolResult("succeeded", {"member": "m-1" if code == CODE else None, "echo": f"checked {code}"})


class Desk:
    def __init__(self, services, verifier):
        self.services, self.sent = services, verifier.sent

    async def say(self, message, reply=None, sub="ada", key=None, claims=None, **options):
        caller = Caller(
            sub, "default", frozenset(), frozenset(), {"email": "a@example.com"} if claims is None else claims, "t"
        )
        options |= {"session_id": reply.session_id} if reply else {"intent": options.get("intent", "Note")}
        return await self.services.turns.take(caller, TurnRequest(message=message, **options), key)

    async def everything_stored(self):
        return await self.services.database.run(
            lambda connection: repr([connection.execute(select(table)).all() for table in metadata.sorted_tables])
        )


@pytest.fixture
def model():
    with fake_openai("sk-for-tests-only") as server:
        yield server


@pytest.fixture
async def desk(tmp_path, environment, model):
    (tmp_path / "sign_in.yaml").write_text(SIGN_IN)
    (tmp_path / "note.yaml").write_text(NOTE)
    environment |= {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "sk-for-tests-only"}
    async with assemble(Settings(environment, tmp_path), verifier := Verifier()) as services:
        yield Desk(services, verifier)


async def test_a_secret_reaches_its_tool_and_nothing_else(desk, model, caplog):
    caplog.set_level(logging.DEBUG)
    reply = await desk.say("hello")
    for message in ("48291", "hmm is it 771205, or not?", "it's four eight two, nine one three"):
        reply = await desk.say(message, reply, key=uuid4().hex)
    reply = await desk.say(f"The code was {CODE} again", reply)
    assert desk.sent == [{"email": "a@example.com", "code": code} for code in ("771205", CODE)]
    assert reply.outcome == "noted"
    seen = await desk.everything_stored() + caplog.text + "".join(request.text for request in model.requests)
    assert "The code was [secret] again" in seen
    assert not [part for part in ("48291", "771205", "eight two") if part in seen]


async def test_a_request_with_a_secret_can_be_sent_again_and_its_session_replayed(desk):
    first = await desk.say("hello")
    assert await desk.say(CODE, first, key="k") == await desk.say(CODE, first, key="k")
    assert len(desk.sent) == 1
    inputs = await desk.services.inspector.inputs(first.session_id)
    assert replay(desk.services.catalog, inputs).question.fields == ("note",)


async def test_what_is_remembered_carries_only_to_the_same_caller_in_the_same_chat(desk):
    chat = uuid4()
    await desk.say(CODE, await desk.say("hello", chat_session_id=chat))
    again, third = [await desk.say("hello", chat_session_id=chat) for _ in range(2)]
    others = [
        await desk.say("hello", chat_session_id=chat, sub="bob"),
        await desk.say("hello", chat_session_id=uuid4()),
    ]
    assert [reply.awaiting.fields for reply in (again, third, *others)] == [["note"], ["note"], ["code"], ["code"]]


async def test_an_internal_graph_cannot_be_started_and_a_needed_claim_must_be_there(desk):
    with pytest.raises(BadRequest, match="no intent `SignIn`"):
        await desk.say("hello", intent="SignIn")
    with pytest.raises(MissingPermission, match="claims that this token lacks: email"):
        await desk.say("hello", claims={})
