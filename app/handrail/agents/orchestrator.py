"""The orchestrator: it has a message understood, then does what the engine asks until there is a reply."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from handrail.agents.authenticator import Caller
from handrail.agents.consulting import consult
from handrail.agents.critic import Critic
from handrail.agents.evaluator import Evaluator
from handrail.agents.log import AgentLog
from handrail.agents.worker import Worker
from handrail.dialogue.commands import Command, Signal, Start, name_of
from handrail.dialogue.conversation import Conversation, Moment, ToolCall
from handrail.dialogue.engine import advance
from handrail.dialogue.events import (
    Failed,
    Input,
    Judge,
    Message,
    NotSent,
    Outcome,
    Perform,
    Reply,
    Succeeded,
    TokenRefused,
    Unknown,
)
from handrail.dialogue.scene import Catalog, Variables
from handrail.graphs.expressions import ExpressionError
from handrail.llm.gateway import Consultation, Gateway
from handrail.tools.results import ToolResult
from handrail.understanding.interpreter import Interpreter
from handrail.understanding.situation import Situation

_WITHOUT_AN_ANSWER: dict[str, Outcome] = {"not_sent": NotSent(), "refused": TokenRefused(), "unknown": Unknown()}


@dataclass(frozen=True, slots=True)
class Incoming:
    text: str
    caller: Caller
    moment: Moment
    reply_to: int
    on_status: Callable[[str], None]
    intent: str | None = None
    timezone: str | None = None
    summary: str | None = None
    """The session's latest, which stands for its history in prompts."""


class Journal(Protocol):
    """Where a turn's work is made durable."""

    log: AgentLog
    inputs: list[Input]

    async def before_call(self, conversation: Conversation, call: ToolCall) -> str | None:
        """Commits whatever must not be lost if the process dies now, and gives a write's idempotency key."""

    def after_call(self, call: ToolCall, result: ToolResult) -> None: ...


@dataclass(frozen=True)
class Orchestrator:
    catalog: Catalog
    interpreter: Interpreter
    critic: Critic
    worker: Worker
    evaluator: Evaluator
    gateway: Gateway

    async def converse(
        self, conversation: Conversation, incoming: Incoming, journal: Journal
    ) -> tuple[Conversation, Reply]:
        models = consult(self.gateway, incoming.caller.tenant, journal.log)
        given: Input = await self._hear(conversation, incoming, models, journal.log)
        while True:
            journal.inputs.append(given)
            conversation, effect, notes = advance(self.catalog, conversation, given)
            self.evaluator.account_for(notes, journal.log)
            match effect:
                case Reply():
                    self.worker.present(conversation, effect, journal.log)
                    return conversation, effect
                case Judge():
                    given = await self.evaluator.judge(effect, self._variables(conversation), models)
                case Perform():
                    given = await self._perform(conversation, effect, incoming, journal)

    async def _hear(
        self, conversation: Conversation, incoming: Incoming, models: Consultation, log: AgentLog
    ) -> Message:
        caller, versions = incoming.caller, self.catalog.versions
        for run in conversation.runs:
            caller.require(versions[run.version])
        log.add("authenticator", "authenticate")
        situation = Situation.of(
            self.catalog, conversation, incoming.moment, incoming.timezone, incoming.reply_to, caller.may_use
        )
        commands = await self.interpreter.read(incoming.text, situation, incoming.intent, models, incoming.summary)
        log.add("orchestrator", "understand", detail=", ".join(map(name_of, commands)))
        started = [versions[command.version] for command in commands if isinstance(command, Start)]
        for graph in started:
            caller.require(graph)
        graphs = [*started, *(versions[run.version] for run in reversed(conversation.runs))]
        if ruled := next((graph for graph in graphs if graph.definition.boundaries.rules), None):
            commands = await self.critic.apply_rules(commands, incoming.text, situation.question, ruled, models, log)
        commands = self.critic.review_conversation(commands, conversation, situation.is_stale, log)
        return Message(
            commands, _needed(incoming.moment, commands, any(graph.reads_user for graph in graphs)), incoming.timezone
        )

    async def _perform(
        self, conversation: Conversation, perform: Perform, incoming: Incoming, journal: Journal
    ) -> Outcome:
        key = await journal.before_call(conversation, perform.call)
        incoming.on_status(perform.status)
        result = await self.worker.call_tool(perform, incoming.caller, key, journal.log)
        outcome = self._outcome(conversation, perform, result, journal.log)
        if isinstance(outcome, Unknown):
            result = ToolResult("unknown", result.value)
        journal.after_call(perform.call, result)
        return outcome

    def _outcome(self, conversation: Conversation, perform: Perform, result: ToolResult, log: AgentLog) -> Outcome:
        if result.status == "failed":
            return Failed(result.value)
        if result.status != "succeeded":
            return _WITHOUT_AN_ANSWER[result.status]
        if not (perform.action and perform.place and perform.action.save and conversation.underway):
            return Succeeded()
        variables = self._variables(conversation)
        try:
            saved = self.evaluator.saved_values(perform.action, result.value, variables)
        except ExpressionError as error:
            log.add("evaluator", "save", perform.place.node, success=False, error_message=str(error))
            return Unknown()
        is_whole = self.critic.review_worker_output(variables.graph, perform.place, perform.action, saved, log)
        return Succeeded(saved) if is_whole else Unknown()

    def _variables(self, conversation: Conversation) -> Variables:
        assert conversation.underway
        run = conversation.runs[-1]
        return Variables(self.catalog.versions[run.version], run, conversation.underway.moment, conversation.timezone)


def _needed(moment: Moment, commands: tuple[Command, ...], reads_user: bool) -> Moment:
    """The engine's inputs are stored, so they carry claims only where the engine will read them."""
    lists_tasks = Signal("capabilities") in commands or Signal("why") in commands
    return Moment(moment.now, moment.user if reads_user else {}, moment.permissions if lists_tasks else (), moment.idle)
