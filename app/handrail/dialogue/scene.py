"""A conversation together with its graphs, while the engine works on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from handrail.dialogue.conversation import Conversation, Line, Run, Underway
from handrail.dialogue.events import Note
from handrail.dialogue.variables import Variables, name_in
from handrail.graphs.expressions import Path, Text
from handrail.graphs.graph import Graph
from handrail.graphs.loading import Project
from handrail.graphs.wording import built_in_wording


@dataclass
class Catalog:
    """The graphs that can be started, and every version that a conversation in hand began with."""

    project: Project
    versions: dict[str, Graph] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.versions.update((graph.version, graph) for graph in self.project.graphs.values())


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
        run.shown = [path for path in run.shown if path[0] != name_in(name)]
        self.check_again(self.graph.checked_against(name_in(name)))

    def check_again(self, fields: Iterable[str]) -> None:
        run = self.run
        for name in fields:
            for each in (
                [each for each in run.values if name_in(each) == name] if name in self.graph.per_item else [name]
            ):
                run.passed.pop(each, None)
                if each not in run.unchecked:
                    run.unchecked.append(each)

    @property
    def task_description(self) -> str:
        return self.catalog.versions[self.conversation.task[0].version].definition.description.rstrip(".")

    def void_yes(self) -> None:
        """Both a yes in this message, and one that is in force from an earlier one."""
        self.underway.yes, self.underway.no, self.conversation.covered = None, None, False

    def text(self, text: Text, variables: Variables | None = None) -> Line:
        rendered = (variables or self.variables).render(text)
        self.mark_shown(rendered.paths)
        return Line(rendered.text, text.source)

    def mark_shown(self, paths: Iterable[Path]) -> None:
        run = self.run
        run.shown += [
            path
            for path in dict.fromkeys(paths)
            if (path[0] in run.values or (path[0] in self.graph.per_item and not run.item))
            and path[0] not in self.graph.secrets
            and path not in run.shown
        ]

    def line(self, key: str, **values: str) -> Line:
        """A built-in line, in the author's wording where there is one."""
        run = self.conversation.latest_run
        task = self.conversation.task if self.conversation.runs else [run] if run else []
        own = {
            key: text for each in task for key, text in self.catalog.versions[each.version].definition.wording.items()
        }
        text = own.get(key) or self.catalog.project.wording.get(key) or Text.of(built_in_wording()[key])
        return Line(text.render(values, lambda value, _: str(value)).text, text.source)

    def either(self, labels: list[str]) -> str:
        *others, last = labels
        return f"{', '.join(others)} {self.line('or_word').text} {last}" if others else last

    def say(self, key: str, **values: str) -> None:
        if (line := self.line(key, **values)) not in self.underway.lines:
            self.underway.lines.append(line)

    def tell(self, text: Text, variables: Variables | None = None) -> None:
        """Say something of the graph's own, which "repeat that" says again."""
        if (line := self.text(text, variables)).text:
            self.underway.lines.append(line)
            self.underway.content.append(line.text)

    def hand_over(self, reason: str) -> None:
        self.conversation.waiting_for_person = reason
        self.say(f"person_{reason}")
