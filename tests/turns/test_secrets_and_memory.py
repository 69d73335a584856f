import logging
from uuid import uuid4

import pytest
from sqlalchemy import select

from handrail.agents.authenticator import Caller
from handrail.agents.secrets import Secrets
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
    with pytest.raises(MissingPermission, match=r"claims that this token lacks.*: email"):
        await desk.say("hello", claims={})


@pytest.mark.parametrize(
    "messages",
    [
        [f"I want to leave a note, my code is {CODE}"],
        ["hi", "well " * 205 + CODE],
        ["hi", "four eight two nine one three three"],
    ],
)
async def test_a_secret_is_hidden_when_early_far_down_or_misspoken(desk, model, messages):
    reply = None
    for message in messages:
        reply = await desk.say(message, reply, intent=None if CODE in messages[0] else "Note")
    seen = await desk.everything_stored() + "".join(request.text for request in model.requests)
    assert CODE not in seen and "eight two" not in seen


async def test_other_numbers_of_a_secrets_form_are_left_alone(desk):
    reply = await desk.say(CODE, await desk.say("hello"))
    await desk.say("about order 555123 please", reply)
    assert "about order 555123 please" in await desk.everything_stored()
    assert Secrets("", values={"pin": "1200"}).removed_from(["cust-312007", "pin 1200"]) == [
        "cust-312007",
        "pin [secret]",
    ]


async def test_a_number_at_the_code_question_does_not_swallow_a_way_out(desk):
    reply = await desk.say("cancel, I have waited 10 minutes", await desk.say("hello"))
    assert reply.end_reason == "user_requested"


async def test_a_claim_of_the_wrong_form_is_refused(desk):
    with pytest.raises(MissingPermission, match="in another form: email"):
        await desk.say("hello", claims={"email": "ada"})
