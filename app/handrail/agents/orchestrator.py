"""The orchestrator: it has a message understood, then does what the engine asks until there is a reply."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from msgspec.structs import replace

from handrail.agents.authenticator import Caller
from handrail.agents.consulting import consult
from handrail.agents.critic import Critic
from handrail.agents.evaluator import Evaluator
from handrail.agents.log import AgentLog
from handrail.agents.secrets import Secrets, take_secrets
from handrail.agents.worker import Worker
from handrail.dialogue.commands import Command, Signal, Start, Unclear, name_of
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
from handrail.dialogue.scene import Catalog
from handrail.dialogue.variables import Variables
from handrail.graphs.expressions import ExpressionError
from handrail.graphs.graph import Graph
from handrail.graphs.linking import family
from handrail.llm.gateway import Consultation, Gateway
from handrail.tools.results import ToolResult
from handrail.understanding.interpreter import Interpreter
from handrail.understanding.situation import Situation

_WITHOUT_AN_ANSWER: dict[str, Outcome] = {"not_sent": NotSent(), "refused": TokenRefused(), "unknown": Unknown()}
_WAYS_ON = ("cancel", "person", "resend", "restart", "go_back", "hold_on")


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
    memory: dict[str, Any] = field(default_factory=dict)


class Journal(Protocol):
    """Where a turn's work is made durable."""

    log: AgentLog
    inputs: list[Input]

    def conceal(self, text: str) -> None:
        """The message held a secret, and is to be stored as this."""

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
        given: Input
        given, secrets = await self._hear(conversation, incoming, models, journal)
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
                    given = await self._perform(conversation, effect, incoming, secrets, journal)

    async def _hear(
        self, conversation: Conversation, incoming: Incoming, models: Consultation, journal: Journal
    ) -> tuple[Message, Secrets]:
        caller, versions, log = incoming.caller, self.catalog.versions, journal.log
        for run in conversation.runs:
            caller.require(versions[run.version])
        log.add("authenticator", "authenticate")
        situation = Situation.of(
            self.catalog, conversation, incoming.moment, incoming.timezone, incoming.reply_to, caller.may_use
        )
        known = [
            versions[each]
            for run in conversation.all_runs
            for each in (run.version, *run.family.values())
            if each in versions
        ]
        secrets = take_secrets(
            incoming.text, situation, [*known, *self._with_secrets * (not conversation.runs)], self.interpreter
        )
        if secrets.text != incoming.text:
            journal.conceal(secrets.text)
        commands: tuple[Command, ...] = (secrets.answer,) if secrets.answer else ()
        if isinstance(secrets.answer, Unclear):
            # "Cancel, I've waited 10 minutes" holds a number, and is no try at the code.
            rest = await self.interpreter.read(secrets.text, situation, incoming.intent)
            commands = tuple(each for each in rest if name_of(each) in _WAYS_ON) or commands
        commands = commands or await self.interpreter.read(
            secrets.text, situation, incoming.intent, models, incoming.summary
        )
        commands = tuple(map(self._with_family, commands))
        log.add("orchestrator", "understand", detail=", ".join(map(name_of, commands)))
        started = [
            versions[version]
            for each in commands
            if isinstance(each, Start)
            for version in (each.version, *each.family.values())
        ]
        for graph in started:
            caller.require(graph)
        graphs = [*started, *(versions[run.version] for run in reversed(conversation.runs))]
        if ruled := next((graph for graph in graphs if graph.definition.boundaries.rules), None):
            commands = await self.critic.apply_rules(commands, secrets.text, situation.question, ruled, models, log)
        commands = self.critic.review_conversation(commands, conversation, situation.is_stale, log)
        graphs += [versions[version] for run in conversation.runs for version in run.family.values()]
        moment = _needed(incoming.moment, commands, any(graph.reads_user for graph in graphs))
        return Message(commands, moment, incoming.timezone, incoming.memory), secrets

    @cached_property
    def _with_secrets(self) -> list[Graph]:
        return [graph for graph in self.catalog.project.graphs.values() if graph.secrets]

    def _with_family(self, command: Command) -> Command:
        """A task keeps the versions that it began with, of the graphs that it will run too."""
        if not isinstance(command, Start) or not (graph := self.catalog.versions[command.version]).called:
            return command
        return replace(
            command, family={name: each.version for name, each in family(graph, self.catalog.project.graphs).items()}
        )

    async def _perform(
        self, conversation: Conversation, perform: Perform, incoming: Incoming, secrets: Secrets, journal: Journal
    ) -> Outcome:
        key = await journal.before_call(conversation, perform.call)
        incoming.on_status(perform.status)
        result = await self._call(conversation, perform, incoming.caller, key, secrets, journal.log)
        outcome = self._outcome(conversation, perform, result, journal.log)
        if isinstance(outcome, Unknown):
            result = ToolResult("unknown", result.value)
        journal.after_call(perform.call, result)
        return outcome

    async def _call(
        self,
        conversation: Conversation,
        perform: Perform,
        caller: Caller,
        key: str | None,
        secrets: Secrets,
        log: AgentLog,
    ) -> ToolResult:
        run = conversation.runs[-1] if perform.action else None
        if not (
            run and perform.action and (names := perform.action.reads & self.catalog.versions[run.version].secrets)
        ):
            return await self.worker.call_tool(perform, caller, key, log)
        if (arguments := secrets.put_into(perform.call.arguments, names, run.values)) is None:
            return ToolResult("not_sent", cause="Its secret came with an earlier request")
        result = await self.worker.call_tool(
            perform._replace(call=replace(perform.call, arguments=arguments)), caller, key, log
        )
        return ToolResult(result.status, secrets.removed_from(result.value), result.cause)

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
