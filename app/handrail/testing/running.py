"""Running cases through the real turn."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from textwrap import indent
from typing import Any
from uuid import UUID, uuid4

from handrail.agents.authenticator import Caller
from handrail.assembly import assemble
from handrail.errors import BadToken, Refusal, SessionEnded
from handrail.graphs.document import Location, Problem
from handrail.graphs.loading import Project
from handrail.settings import Settings
from handrail.testing.cases import Case
from handrail.testing.coverage import Coverage
from handrail.testing.expectations import Observed, unmet
from handrail.testing.sandbox import Sandbox, graph_faults, throwaway
from handrail.testing.schema import DEFAULT_NOW, Turn
from handrail.testing.stubs import StubbedEvaluator, StubbedModel, StubbedTools
from handrail.testing.values import to_json, to_yaml
from handrail.turns.journal import Timing
from handrail.turns.messages import TurnRequest
from handrail.turns.turns import Turns

_INHERITED = ("HANDRAIL_CACHE_DIR", "HANDRAIL_EMBEDDING_MODEL")
"""Of the environment, a test sees only where the local language model is kept."""
_STUBBED_MODELS = {"CRITIC_MODEL_BASE_URL": "http://stub.invalid", "EVALUATOR_MODEL_BASE_URL": "http://stub.invalid"}
"""These give the two roles a model. Its client is replaced before each turn."""


@dataclass
class Result:
    case: Case
    problems: list[Problem] = field(default_factory=list)
    transcript: list[str] = field(default_factory=list)
    passed_turns: int = 0
    seconds: float = 0

    def fail(self, location: Location, message: str) -> None:
        self.problems.append(self.case.problem(location, message))

    def note(self, speaker: str, text: str) -> None:
        self.transcript.append(f"{speaker + ':':6}{indent(text, ' ' * 6).lstrip()}")


class Runner:
    def __init__(self, sandbox: Sandbox, tools: StubbedTools) -> None:
        self._sandbox, self._services, self._tools = sandbox, sandbox.services, tools
        self.coverage = Coverage(self._services.catalog)

    async def run(self, case: Case) -> Result:
        result, began = Result(case), time.perf_counter()
        self._tools.use(case.script.tools)
        try:
            caller = await self._sandbox.caller(case.script.claims)
        except BadToken as error:
            result.fail(["claims"], str(error))
        else:
            for reason in self._sandbox.closed_graphs(caller):
                result.note("note", reason)
            for session_id in await self._converse(caller, result):
                self.coverage.add(await self._services.inspector.inputs(session_id))
        result.seconds = time.perf_counter() - began
        return result

    async def _converse(self, caller: Caller, result: Result) -> set[UUID]:
        """Stops at the first turn that fails, and gives the sessions that it made."""
        script, chat_id, session_id, sessions = result.case.script, uuid4(), None, set()
        now = script.now or DEFAULT_NOW
        for index, turn in enumerate(script.turns):
            now, session_id = turn.now or now, None if turn.new_session else session_id
            given = {
                "message": turn.user,
                "session_id": session_id,
                "chat_session_id": chat_id,
                "intent": turn.intent or (None if index else script.intent),
                "timezone": turn.timezone or (None if session_id else script.timezone),
                "reply_to": turn.reply_to,
            }
            request = TurnRequest.model_validate({name: value for name, value in given.items() if value is not None})
            result.note("user", turn.user)
            try:
                observed = await self._take(caller, request, now, turn)
            except Refusal as refusal:
                if turn.expect.given != {"refused": refusal.status}:
                    result.fail(["turns", index], _explain_refusal(refusal))
            else:
                sessions.add(session_id := observed.reply.session_id)
                for call in observed.calls:
                    result.note("call", f"{call.tool} {to_json(call.arguments)}")
                for fault in observed.faults:
                    result.note("note", fault)
                result.note("bot", observed.reply.response)
                for location, message in self._faults(turn, observed):
                    result.fail(["turns", index, *location], message)
            if result.problems:
                break
            result.passed_turns += 1
        return sessions

    async def _take(self, caller: Caller, request: TurnRequest, now: datetime, turn: Turn) -> Observed:
        services, real = self._services, self._services.turns.orchestrator
        models: dict[str, Any] = dict.fromkeys(real.gateway.clients, StubbedModel(turn))
        orchestrator = replace(real, evaluator=StubbedEvaluator(), gateway=replace(real.gateway, clients=models))
        turns = Turns(services.database, services.catalog, orchestrator, now)
        if turn.idle:
            turns.timing = Timing(idle=-1)
        self._tools.calls = []
        reply = await turns.take(caller, request)
        status = await self._sandbox.status(caller, reply.session_id)
        return Observed(reply, status.state, self._tools.calls, graph_faults(status))

    def _faults(self, turn: Turn, observed: Observed) -> Iterator[tuple[Location, str]]:
        for call in self._tools.unstubbed:
            stub = {"with": call.arguments} if call.arguments else {}
            example = to_yaml({call.tool: [stub | {"result": "WHAT THE TOOL RETURNS"}]})
            yield [], f"No stub answers this call of `{call.tool}`. Add this under `tools`:\n{example.rstrip()}"
            return
        if observed.reply.end_reason == "error" and turn.expect.end_reason != "error":
            yield [], "The graph failed in this turn. The transcript has the cause."
        for key, message in unmet(turn.expect, observed):
            yield ["expect", key], message


def _explain_refusal(refusal: Refusal) -> str:
    if isinstance(refusal, SessionEnded):
        return "The conversation ended before this turn. To go on in the same chat, add `new_session: true`."
    return f"The message was refused with status {refusal.status}. {refusal}"


@asynccontextmanager
async def open_runner(settings: Settings, project: Project) -> AsyncIterator[Runner]:
    environment = {name: value for name, value in settings.environment.items() if name in _INHERITED}
    if any(graph.needs_model for graph in project.graphs.values()):
        environment |= _STUBBED_MODELS
    tools = StubbedTools()
    with throwaway(replace(settings, environment=environment)) as own:
        async with assemble(own, tools) as services:
            yield Runner(Sandbox(services, own), tools)
