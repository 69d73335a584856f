"""Drives the engine with commands and made-up tool outcomes, as the orchestrator would with real ones."""

from datetime import UTC, datetime
from functools import cache
from textwrap import dedent

import msgspec

from handrail.dialogue.commands import Pick, SetValue, Signal, Start
from handrail.dialogue.conversation import Conversation, Moment
from handrail.dialogue.engine import advance
from handrail.dialogue.events import Judge, Judged, Message, Reply, Succeeded
from handrail.dialogue.scene import Catalog
from handrail.dialogue.variables import Variables
from handrail.graphs.expressions import evaluate
from handrail.graphs.loading import Project, load_graph

NOW = datetime(2027, 1, 4, 15, tzinfo=UTC)
CRASH = "crash"
"""An outcome: the process dies while the call is out, and the turn has no reply."""


@cache
def graph(name, body):
    return load_graph(f"{name}.yaml", f"name: {name}\ndescription: The {name} task\nexamples: [{name}]\n{dedent(body)}")


class Talk:
    """Starts the first graph. `results` maps a tool to its result, or to a function of its arguments.

    Every step also checks that the engine left its input alone, and goes on from a copy that has been through JSON.
    """

    def __init__(self, *graphs, results=None, wording=None, start=True):
        self.catalog = Catalog(Project({each.name: each for each in graphs}, wording or {}))
        self.conversation, self.results, self.now = Conversation(), dict(results or {}), NOW
        self.calls, self.notes, self.inputs, self.mishaps, self.verdicts = [], [], [], {}, []
        self.reply = None
        if start:
            self.send(self.start(graphs[0].name))

    def start(self, name, when="now"):
        return Start(name, self.catalog.project.graphs[name].version, when)

    def option(self, number):
        return Pick(self.question.fields[0], self.question.options[number - 1].value)

    def pick(self, number):
        return self.send(self.option(number))

    def next_call(self, tool, *outcomes):
        """The next calls of this tool end like this. None is a success."""
        self.mishaps[tool] = list(outcomes)

    def send(self, *commands, idle=False, **values):
        """One message: commands, the names of signals, and values for fields. Gives the reply, or None on a crash."""
        commands = [Signal(each) if isinstance(each, str) else each for each in commands]
        commands += [SetValue(name, value) for name, value in values.items()]
        given = Message(tuple(commands), Moment(self.now, {"sub": "ada"}, idle=idle))
        while given != CRASH:
            effect = self._advance(given)
            if isinstance(effect, Reply):
                self.reply = effect.text
                return effect.text
            if isinstance(effect, Judge):
                given = Judged(effect.rule, self.verdicts.pop(0))
            else:
                self.calls.append(effect.call)
                given = self.outcome(effect)
        return None

    def outcome(self, perform):
        mishaps = self.mishaps.get(perform.call.tool)
        return (mishaps and mishaps.pop(0)) or self.success(perform)

    def success(self, perform):
        if not perform.action:
            return Succeeded()
        call, run = perform.call, self.conversation.runs[-1]
        result = self.results.get(call.tool, {"id": f"{call.tool}-{call.number}"})
        variables = Variables(self.catalog.versions[run.version], run, self.conversation.underway.moment)
        result = result(**call.arguments) if callable(result) else result
        return Succeeded(evaluate(perform.action.save, variables.plus(result=result)))

    def _advance(self, given):
        before = msgspec.json.encode(self.conversation)
        conversation, effect, notes = advance(self.catalog, self.conversation, given)
        assert msgspec.json.encode(self.conversation) == before
        self.conversation = msgspec.json.decode(msgspec.json.encode(conversation), type=Conversation)
        assert self.conversation == conversation
        self.inputs.append(given)
        self.notes += notes
        return effect

    @property
    def question(self):
        return self.conversation.question

    @property
    def awaiting(self):
        """The question's kind and fields, or why the conversation ended."""
        if self.conversation.end_reason:
            return self.conversation.end_reason
        details = [self.question.reason] if self.question.kind == "human" else self.question.fields
        return " ".join([self.question.kind, *(() if self.question.kind == "change" else details)])

    @property
    def values(self):
        return self.conversation.latest_run.values

    @property
    def tools(self):
        return [call.tool for call in self.calls]

    @property
    def writes(self):
        return [call.tool for call in self.calls if call.effect != "read"]

    def sent(self, tool):
        return [call.arguments for call in self.calls if call.tool == tool]
