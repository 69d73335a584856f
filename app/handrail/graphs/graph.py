"""A loaded graph, and what follows from its shape: where paths lead and which values depend on which."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from babel import Locale

from handrail.fields.base import FieldType
from handrail.fields.patterns import PatternType
from handrail.graphs.document import Document
from handrail.graphs.expressions import Text
from handrail.graphs.schema import Call, Check, Choose, Definition, Leave, RunGraph, Step, parse_locale

BUILT_IN_NAMES = frozenset({"today", "now", "user"})


_PATTERN = PatternType()


class Place(NamedTuple):
    node: str
    step: int


class Graph:
    def __init__(self, definition: Definition, document: Document, field_types: Mapping[str, FieldType]) -> None:
        self.definition, self.document, self.field_types = definition, document, field_types
        self.name, self.fields = definition.name, definition.fields
        self.version = hashlib.sha256(document.source.encode()).hexdigest()[:16]
        self.start = Place(definition.start, 0)
        self.steps = {
            Place(name, index): step for name, node in definition.nodes.items() for index, step in enumerate(node.steps)
        }
        self.choices = {step.choose: step for step in self.steps.values() if isinstance(step, Choose)}
        self.from_token = {name: field.from_token for name, field in self.fields.items() if field.from_token}
        self.secrets = frozenset(name for name, field in self.fields.items() if field.secret)
        self.per_item = {
            name: step.repeats_for for step in self.steps.values() if step.repeats_for for name in step.sets
        }
        """The variables that have a value for each item, and their lists."""
        self.given = frozenset(self.fields).difference(self.from_token).union(self.choices)
        """The variables that the user fills. Nothing else may be set by a message."""
        self._behind_writes: dict[Place, set[str]] = {}
        for name, field in self.fields.items():
            field.label = field.label or name.replace("_", " ")

    @cached_property
    def locale(self) -> Locale:
        return parse_locale(self.definition.locale)

    def type_of(self, name: str) -> FieldType:
        field = self.fields[name]
        return _PATTERN if field.pattern else self.field_types[field.type]

    def fitted(self, name: str, value: Any) -> Any:
        """A value from a tool, a token or another graph in the field's JSON form, or None if it does not fit."""
        try:
            return self.type_of(name).check(value, self.fields[name], self.locale)
        except ValueError:
            return None

    def needs_asking(self, name: str) -> bool:
        """Whether a value for it is taken only as the answer to its own question."""
        return name in self.fields and (self.fields[name].only_when_asked or self.fields[name].secret)

    def is_multiple(self, name: str) -> bool:
        return (self.fields.get(name) or self.choices[name]).multiple

    @cached_property
    def called(self) -> list[str]:
        return [step.run for step in self.steps.values() if isinstance(step, RunGraph)]

    def label(self, name: str) -> str:
        return self.fields[name].label if name in self.fields else name.replace("_", " ")

    def checked_against(self, name: str) -> list[str]:
        """The fields whose checks must be made again when this variable changes."""
        return self._checked_against.get(name, [])

    @cached_property
    def _checked_against(self) -> dict[str, list[str]]:
        fields: dict[str, list[str]] = {}
        for name, field in self.fields.items():
            for read in {name}.union(*map(conditions, field.checks)) if field.checks else ():
                fields.setdefault(read, []).append(name)
        return fields

    @cached_property
    def reads_user(self) -> bool:
        return "user" in self.document.source or bool(self.from_token)

    @cached_property
    def needs_model(self) -> bool:
        checks = [*self.steps.values(), *(check for field in self.fields.values() for check in field.checks)]
        return bool(self.definition.boundaries.rules) or any(isinstance(each, Check) and each.rule for each in checks)

    def following(self, place: Place) -> list[Place]:
        step = self.steps[place]
        return self.exits(place) if isinstance(step, Leave) else [Place(place.node, place.step + 1), *self.exits(place)]

    def exits(self, place: Place) -> list[Place]:
        return [Place(node, 0) for _, node in self.steps[place].exits if node in self.definition.nodes]

    def is_end(self, place: Place) -> bool:
        step = self.steps[place]
        return isinstance(step, Leave) and not step.transitions

    def reach(self, places: Iterable[Place], stop: Callable[[Place], bool] = lambda _: False) -> Iterator[Place]:
        """These places and all that they lead to. A place where `stop` holds is neither given nor passed."""
        waiting, seen = list(places), set()
        while waiting:
            if (place := waiting.pop()) not in seen and not stop(place):
                seen.add(place)
                yield place
                waiting += self.following(place)

    def before_next_question(self, place: Place) -> Iterator[Place]:
        return self.reach([Place(place.node, place.step + 1)], lambda each: self.steps[each].asks)

    def can_avoid(self, origin: Place, place: Place) -> bool:
        """Whether some path from `origin` ends without passing `place`."""
        return any(map(self.is_end, self.reach([origin], lambda each: each == place)))

    def sources(self, names: Iterable[str]) -> set[str]:
        """These variables and every variable that they are worked out from, back to what the user gave."""
        found, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                if name not in self.given:
                    waiting += [read for step in self.steps.values() if name in step.sets for read in step.reads]
        return found

    def behind_writes(self, confirmation: Place) -> set[str]:
        """The variables that decide what a yes at this place writes."""
        if confirmation not in self._behind_writes:
            self._behind_writes[confirmation] = self._deciding_writes(self.before_next_question(confirmation))
        return self._behind_writes[confirmation]

    def _deciding_writes(self, places: Iterable[Place]) -> set[str]:
        steps = [self.steps[place] for place in places]
        if not any(isinstance(step, Call) and step.needs_yes for step in steps):
            return set()
        deciding = [step for step in steps if isinstance(step, Leave) or (isinstance(step, Call) and step.needs_yes)]
        behind = self.sources(name for step in deciding for name in step.reads)
        # An option means little without the answers that it was looked up by, such as a time without its day.
        while True:
            lists = [name for choice in behind & self.choices.keys() for name in self.choices[choice].source.reads]
            if not (answers := (self.sources(lists) & self.given) - behind):
                return behind
            behind |= answers

    def tested_after(self, place: Place) -> set[str]:
        """The variables that a later step is prepared to find empty."""
        steps = [self.steps[each] for each in self.reach(self.following(place))]
        texts = [part for step in steps for part in step.parts.values() if isinstance(part, Text)]
        return {name for step in steps if isinstance(step, Leave | Check) for name in conditions(step)}.union(
            *(text.tests for text in texts)
        )


def conditions(step: Step) -> frozenset[str]:
    if isinstance(step, Check):
        condition = step.check or step.rule
        return condition.reads if condition else frozenset()
    return step.reads
