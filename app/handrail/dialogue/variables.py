"""A run's variables, as expressions, texts and people see them."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from babel.numbers import format_currency

from handrail.dialogue.conversation import Moment, Option, Run
from handrail.fields import show_any
from handrail.fields.moments import Day
from handrail.fields.money import currency_of
from handrail.graphs.expressions import EACH, MONEY, SOME, Path, Rendered, Text
from handrail.graphs.graph import Graph
from handrail.graphs.instant import Instant
from handrail.graphs.schema import Choose

OPTION = "option-"


def digest(value: Any) -> str:
    return hashlib.blake2b(msgspec.json.encode(value, order="sorted"), digest_size=8).hexdigest()


def key_of(item: Any) -> str:
    """An item is known by its content, so its answers stay with it when the list changes."""
    return digest(item)[:8]


def keyed(items: Any) -> dict[str, Any]:
    listed = [each for each in (items if isinstance(items, list) else [items] if items else []) if each is not None]
    seen, found = Counter[str](), {}
    for item in listed:
        seen[key := key_of(item)] += 1
        found[key if seen[key] == 1 else f"{key}.{seen[key]}"] = item
    return found


def slot(name: str, item: str) -> str:
    """Where a variable's value is kept. One with a value for each item has a slot for each."""
    return f"{name}#{item}" if item else name


def name_in(slot: str) -> str:
    return slot.partition("#")[0]


def placeholder(name: str, turn: int) -> str:
    """What the engine holds in place of a secret. It is good only in the turn that brought the secret."""
    return f"[secret {name} {turn}]"


class _PerItem(list[Any]):
    """In the order of the items, and indexed by them too."""

    def __init__(self, items: Sequence[Any], values: Iterable[Any]) -> None:
        super().__init__(values)
        self._items = items

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(self._items.index(key) if key in self._items else key)


@dataclass(slots=True)
class Variables:
    graph: Graph
    run: Run
    moment: Moment
    timezone: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)
    focus: tuple[str, str] | None = None
    """A list and the key of one of its items. By default, the item that the current step is at."""

    def __post_init__(self) -> None:
        if self.run.item and not self.focus and (listed := self.graph.steps[self.run.place].repeats_for):
            self.focus = listed, self.run.item

    @property
    def now(self) -> datetime:
        return self.moment.now.astimezone(ZoneInfo(self.timezone or self.graph.definition.timezone))

    def items(self, listed: str) -> dict[str, Any]:
        return keyed(self.run.values.get(listed))

    def of_slot(self, slot: str) -> "Variables":
        name, _, item = slot.partition("#")
        return replace(self, focus=(self.graph.per_item[name], item)) if item else self

    def slots(self, name: str) -> list[str]:
        """Its one slot here, or all of them where no item is in focus."""
        if not (listed := self.graph.per_item.get(name)):
            return [name]
        return [
            slot(name, item)
            for item in ([self.focus[1]] if self._is_focused(name) and self.focus else self.items(listed))
        ]

    def _is_focused(self, name: str) -> bool:
        return self.focus is not None and self.graph.per_item[name] == self.focus[0]

    def digest_of(self, names: Iterable[str]) -> str:
        return digest({each: self.run.values.get(each) for name in names for each in self.slots(name)})

    def get(self, name: str) -> Any:
        if name in self.extra:
            return self.extra[name]
        if name in self.graph.per_item:
            values = [self._typed(name, self.run.values.get(each)) for each in self.slots(name)]
            return (
                values[0]
                if self._is_focused(name)
                else _PerItem(list(self.items(self.graph.per_item[name]).values()), values)
            )
        if name == "item" and self.focus:
            return self.items(self.focus[0]).get(self.focus[1])
        if name in self.run.values:
            return self._typed(name, self.run.values[name])
        if name in ("today", "now"):
            return Day.of(self.now) if name == "today" else Instant.of(self.now)
        return self.moment.user if name == "user" else None

    def _typed(self, name: str, value: Any) -> Any:
        return (
            self.graph.type_of(name).for_expressions(value)
            if value is not None and name in self.graph.fields
            else value
        )

    def plus(self, **extra: Any) -> "Variables":
        return replace(self, extra={**self.extra, **extra})

    def with_fields(self, values: Mapping[str, Any]) -> "Variables":
        return self.plus(**{name: self._typed(name, value) for name, value in values.items()})

    def show(self, value: Any, path: Path) -> str:
        graph, name = self.graph, str(path[0]) if path else ""
        if path == MONEY and value is not None:
            return format_currency(value, currency_of(None, graph.locale), locale=graph.locale)
        if value is None or name not in graph.fields or path[1:] not in ((), (SOME,), (EACH,)):
            return show_any(value, graph.locale, self.now.date())
        if name in graph.per_item and not path[1:] and not self._is_focused(name) and isinstance(value, list):
            return ", ".join(self.show(each, (name, SOME)) for each in value)
        return graph.type_of(name).show_for(graph.fields[name], value, graph.locale, self.now.date())

    def render(self, text: Text) -> Rendered:
        return text.render(self, self.show)

    def offers(self, step: Choose) -> list[tuple[Option, Any]]:
        """Each option of a choice, with the item that it stands for."""
        return [
            (Option(OPTION + key, self.label(step, item).text), item)
            for key, item in keyed(step.source.evaluate(self)).items()
        ]

    def label(self, step: Choose, item: Any) -> Rendered:
        return self.plus(option=item).render(step.label)

    def chosen(self, name: str) -> list[Any]:
        value = self.run.values.get(name)
        return [] if value is None else value if self.graph.is_multiple(name) else [value]

    def name_item(self, listed: str, item: Any) -> str:
        """An item as the user has seen it. One that was never offered is not shown, since it may hold more."""
        if listed in self.graph.choices:
            return self.label(self.graph.choices[listed], item).text
        return self.show(item, ()) if listed in self.graph.fields else ""

    def describe(self, slot: str) -> str:
        """A value that the user gave, as they would recognise it."""
        name = name_in(slot)
        if name in self.graph.choices:
            return ", ".join(self.name_item(name, item) for item in self.chosen(name))
        return self.show(self.run.values[slot], (name, SOME))


def plain_values(graph: Graph, run: Run) -> dict[str, Any]:
    """By name, with a list in the items' order for a variable that has a value for each."""
    values = {name: value for name, value in run.values.items() if "#" not in name} if graph.per_item else run.values
    for name, listed in graph.per_item.items():
        each = [run.values.get(slot(name, item)) for item in keyed(run.values.get(listed))]
        if any(value is not None for value in each):
            values[name] = each
    return values


def project(values: Any, paths: Iterable[Path]) -> Any:
    """Only these parts of the values. A path to one place of a list gives nothing, since the list holds more."""
    paths = set(paths)
    if () in paths:
        return values
    if isinstance(values, list):
        rest = [path[1:] for path in paths if path[0] == EACH]
        return [project(item, rest) for item in values] if rest else None
    if not isinstance(values, dict):
        return None
    parts = {
        key: project(item, rest)
        for key, item in values.items()
        if (rest := [path[1:] for path in paths if path[0] == key])
    }
    return {key: part for key, part in parts.items() if part is not None and (part != {} or (key,) in paths)}


def visible_values(graph: Graph, run: Run) -> dict[str, Any]:
    """What the user gave or was shown."""
    # A default, or a value from the calling graph, may have come from a look-up.
    filled = {name for name, each in graph.fields.items() if run.is_called or (each.default and each.default.reads)}
    own = graph.fields.keys() - graph.secrets - filled.difference(map(name_in, run.answered))
    visible: dict[str, Any] = project(plain_values(graph, run), [*run.shown, *((name,) for name in own)])
    return visible
