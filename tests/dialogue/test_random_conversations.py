"""Whatever people say and however tools fail, the promises about writes hold."""

from random import Random
from typing import get_args

import pytest

from handrail.dialogue.commands import Act, Change, Clarify, Pick, SetValue, Signal, Unclear
from handrail.dialogue.conversation import Moment, Question
from handrail.dialogue.engine import replay
from handrail.dialogue.events import Failed, NotSent, Succeeded, TokenRefused, Unknown
from handrail.dialogue.variables import Variables, plain_values
from tests.support.dialogue import CRASH, Talk, graph
from tests.support.sample_graphs import (
    BASKET,
    CALLER,
    DAY,
    IDENTIFY,
    OTHER_DAY,
    PARCEL,
    PAST_DAY,
    PAY,
    RESULTS,
    RETURN,
    TRANSFER,
    TRIP,
    VISIT,
)

GRAPHS = [VISIT, BASKET, PARCEL, TRIP, TRANSFER, RETURN, PAY, graph("Caller", CALLER)]
LINES = {"order": [{"name": name, "sku": name} for name in ("lamp", "mug", "rug")]}
VALUES = {"date": [DAY, OTHER_DAY, PAST_DAY], "boolean": [True, False], "integer": [1, 2]}
MISHAPS = [Failed(), Failed("declined"), Failed("limit"), NotSent(), TokenRefused(), TokenRefused(), Unknown(), CRASH]


def is_part_of(shown, value):
    if isinstance(shown, list):
        return len(shown) == len(value) and all(map(is_part_of, shown, value))
    return shown.items() <= value.items() if isinstance(shown, dict) else shown == value


class RandomTalk(Talk):
    """Keeps its own books of what was agreed and what the tools did, and holds every call against them."""

    def __init__(self, first, seed):
        super().__init__(*GRAPHS, IDENTIFY, results=LINES | RESULTS, start=False)
        self.random = Random(seed)
        self.seen = self.agreed = None
        self.used, self.maybe_done, self.standing, self.undone = {}, {}, {}, set()
        self.calls_this_turn = 0
        self.send(self.start(first.name))

    def take_turn(self):
        commands = [self.answer()] if self.random.random() < 0.75 else []
        while not commands or self.random.random() < 0.2:
            commands.insert(self.random.randint(0, len(commands)), self.anything())
        if Signal("yes") in commands and not self.conversation.underway and self.question.kind == "confirmation":
            assert self.seen == self.question
            self.agreed, self.used = self.question, {}
        self.calls_this_turn = 0
        reply = self.send(*commands, idle=self.random.random() < 0.1)
        if reply is not None and self.question:
            assert reply
            self.seen = self.question if self.question.text in reply else self.seen
            if self.question.reason != "token_refused":
                self.agreed = None

    def answer(self):
        question = self.question or Question("retry")
        # After a crash, the last question may be one of another task.
        if not self.catalog.versions[self.conversation.latest_run.version].given.issuperset(question.fields):
            return Signal("repeat")
        if question.kind == "choice":
            return self.some_options(question.fields[0])
        if question.kind == "fields":
            return self.value(question.fields[0])
        return Signal("go_on" if question.kind == "human" else "yes")

    def some_options(self, name):
        run = self.conversation.latest_run
        graph = self.catalog.versions[run.version]
        options = [each.value for each, _ in Variables(graph, run, Moment(self.now)).offers(graph.choices[name])] or [
            "gone"
        ]
        count = self.random.randint(1, len(options)) if graph.is_multiple(name) else 1
        return Pick(name, ",".join(self.random.sample(options, count)))

    def value(self, name):
        field = self.catalog.versions[self.conversation.latest_run.version].fields[name]
        return SetValue(name, self.random.choice(VALUES.get(field.type, ["one", "two"])))

    def anything(self):
        random, graph = self.random, self.catalog.versions[self.conversation.latest_run.version]
        name = random.choice(list(graph.fields))
        return random.choice(
            [
                *[self.value(name)] * 4,
                *[Signal(random.choice(get_args(Act)))] * 4,
                Change(random.choice(sorted(graph.given))),
                *[self.some_options(each) for each in graph.choices],
                Unclear(name, "ambiguous", (self.value(name).value,) * random.randint(0, 1)),
                self.start(random.choice(GRAPHS).name, random.choice(["now", "instead", "later"])),
                Clarify(("visit", "trip")),
            ]
        )

    def outcome(self, perform):
        self.calls_this_turn += 1
        assert self.calls_this_turn < 60
        call = perform.call
        outcome = self.random.choice(MISHAPS) if self.random.random() < 0.15 else self.success(perform)
        if call.effect != "read":
            self.check_write(perform)
            if outcome == CRASH or isinstance(outcome, Succeeded | Unknown):
                self.note_write(perform, outcome)
        return outcome

    def step(self):
        run = self.conversation.runs[-1]
        return run.number, run.place, run.visit, run.item

    def check_write(self, perform):
        call = perform.call
        if earlier := self.maybe_done.get(call.number):
            assert (call.effect, call.tool, call.arguments) == ("idempotent", earlier.tool, earlier.arguments)
        elif call.undoes:
            assert call.undoes in self.standing.values()
            assert call.undoes not in self.undone
        else:
            assert self.step() not in self.standing
            if perform.action.needs_yes:
                self.check_agreement(perform)

    def check_agreement(self, perform):
        assert self.agreed
        assert self.used.setdefault(self.step(), perform.call.number) == perform.call.number
        graph = self.catalog.versions[self.conversation.runs[-1].version]
        for name in perform.action.reads & graph.given:
            shown, value = self.agreed.values.get(name), plain_values(graph, self.conversation.runs[-1]).get(name)
            assert is_part_of(shown, value)

    def note_write(self, perform, outcome):
        call = perform.call
        self.maybe_done[call.number] = call
        if call.undoes:
            self.undone.add(call.undoes)
            self.standing = {step: number for step, number in self.standing.items() if number != call.undoes}
        elif isinstance(outcome, Succeeded) or call.effect == "write":
            self.standing[self.step()] = call.number


@pytest.mark.parametrize("first", GRAPHS, ids=lambda graph: graph.name)
def test_every_write_is_agreed_to_and_happens_once(first):
    completed = 0
    for seed in range(100):
        talk = RandomTalk(first, f"{first.name}{seed}")
        for _ in range(30):
            if talk.conversation.end_reason or talk.conversation.waiting_for_person not in (None, "requested"):
                break
            talk.take_turn()
        assert talk.conversation.end_reason != "error"
        assert talk.conversation.waiting_for_person != "stuck"
        assert replay(talk.catalog, talk.inputs) == talk.conversation
        completed += talk.conversation.end_reason == "completed"
    assert completed > 30
