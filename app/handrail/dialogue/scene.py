"""A conversation together with its graphs: how its variables look to expressions and to people."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import msgspec

from handrail.dialogue.conversation import Conversation, Line, Moment, Option, Run, Underway
from handrail.dialogue.events import Note
from handrail.fields import show_any
from handrail.fields.moments import Day
from handrail.graphs.expressions import Path, Rendered, Text
from handrail.graphs.graph import Graph
from handrail.graphs.instant import Instant
from handrail.graphs.loading import Project
from handrail.graphs.schema import Choose
from handrail.graphs.wording import built_in_wording


@dataclass
class Catalog:
    """The graphs that can be started, and every version that a conversation in hand began with."""

    project: Project
    versions: dict[str, Graph] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.versions.update((graph.version, graph) for graph in self.project.graphs.values())


def digest(value: Any) -> str:
    return hashlib.blake2b(msgspec.json.encode(value, order="sorted"), digest_size=8).hexdigest()


@dataclass(slots=True)
class Variables:
    """One run's variables, as its expressions and texts see them."""

    graph: Graph
    run: Run
    moment: Moment
    timezone: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)

    @property
    def now(self) -> datetime:
        return self.moment.now.astimezone(ZoneInfo(self.timezone or self.graph.definition.timezone))

    def get(self, name: str) -> Any:
        if name in self.extra:
            return self.extra[name]
        if (value := self.run.values.get(name)) is not None:
            return self.graph.type_of(name).for_expressions(value) if name in self.graph.fields else value
        if name in ("today", "now"):
            return Day.of(self.now) if name == "today" else Instant.of(self.now)
        return self.moment.user if name == "user" else None

    def plus(self, **extra: Any) -> "Variables":
        return Variables(self.graph, self.run, self.moment, self.timezone, {**self.extra, **extra})

    def show(self, value: Any, path: Path) -> str:
        if value is not None and len(path) == 1 and path[0] in self.graph.fields:
            return self.graph.type_of(str(path[0])).show(value, self.graph.locale, self.now.date())
        return show_any(value, self.graph.locale, self.now.date())

    def render(self, text: Text) -> Rendered:
        return text.render(self, self.show)

    def offers(self, step: Choose) -> list[tuple[Option, Any]]:
        """Each option of a choice, with the item that it stands for."""
        items = step.source.evaluate(self)
        listed = items if isinstance(items, list) else [items] if items else []
        return [
            (Option(f"option-{digest(item)[:8]}", self.label(step, item).text), item)
            for item in listed
            if item is not None
        ]

    def label(self, step: Choose, item: Any) -> Rendered:
        return self.plus(option=item).render(step.label)

    def describe(self, name: str) -> str:
        """A value that the user gave, as they would recognise it."""
        value = self.run.values[name]
        return (
            self.label(self.graph.choices[name], value).text
            if name in self.graph.choices
            else self.show(value, (name,))
        )


def project(values: Mapping[str, Any], paths: Iterable[Path]) -> dict[str, Any]:
    """Only these parts of the values. A path into a list gives nothing, since the list holds more."""
    parts: dict[str, Any] = {}
    for path in sorted(set(paths), key=lambda path: (-len(path), str(path))):
        value: Any = values
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        if value is not None:
            target = parts
            for key in path[:-1]:
                target = target.setdefault(str(key), {})
            target[str(path[-1])] = value
    return parts


def visible_values(graph: Graph, run: Run) -> dict[str, Any]:
    """What the user gave or was shown."""
    return project(run.values, [*run.shown, *((name,) for name in graph.fields)])


class Scene:
    """The conversation that the engine is working on. It is the engine's own copy."""

    def __init__(self, catalog: Catalog, conversation: Conversation) -> None:
        self.catalog, self.conversation = catalog, conversation
        self.notes: list[Note] = []

    @property
    def underway(self) -> Underway:
        assert self.conversation.underway
        return self.conversation.underway

    @property
    def run(self) -> Run:
        return self.conversation.runs[-1]

    @property
    def graph(self) -> Graph:
        return self.catalog.versions[self.run.version]

    @property
    def variables(self) -> Variables:
        return Variables(self.graph, self.run, self.underway.moment, self.conversation.timezone)

    def assign(self, name: str, value: Any) -> None:
        run = self.run
        if value is None:
            run.values.pop(name, None)
        else:
            run.values[name] = value
        run.shown = [path for path in run.shown if path[0] != name]
        self.check_again(self.graph.checked_against(name))

    def check_again(self, fields: Iterable[str]) -> None:
        run = self.run
        for name in fields:
            run.passed.pop(name, None)
            if name not in run.unchecked:
                run.unchecked.append(name)

    def void_yes(self) -> None:
        """Both a yes in this message, and one that is in force from an earlier one."""
        self.underway.yes, self.conversation.covered = None, False

    def text(self, text: Text) -> Line:
        rendered = self.variables.render(text)
        self.mark_shown(rendered.paths)
        return Line(rendered.text, text.source)

    def mark_shown(self, paths: Iterable[Path]) -> None:
        run, fields = self.run, self.graph.fields
        run.shown += [
            path
            for path in dict.fromkeys(paths)
            if path[0] in run.values and path[0] not in fields and path not in run.shown
        ]

    def line(self, key: str, **values: str) -> Line:
        """A built-in line, in the author's wording where there is one."""
        run = self.conversation.latest_run
        own = self.catalog.versions[run.version].definition.wording if run else {}
        text = own.get(key) or self.catalog.project.wording.get(key) or Text.of(built_in_wording()[key])
        return Line(text.render(values, lambda value, _: str(value)).text, text.source)

    def either(self, labels: list[str]) -> str:
        *others, last = labels
        return f"{', '.join(others)} {self.line('or_word').text} {last}" if others else last

    def say(self, key: str, **values: str) -> None:
        if (line := self.line(key, **values)) not in self.underway.lines:
            self.underway.lines.append(line)

    def tell(self, text: Text) -> None:
        """Say something of the graph's own, which "repeat that" says again."""
        if (line := self.text(text)).text:
            self.underway.lines.append(line)
            self.underway.content.append(line.text)

    def hand_over(self, reason: str) -> None:
        self.conversation.waiting_for_person = reason
        self.say(f"person_{reason}")
