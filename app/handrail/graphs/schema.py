"""The format of a graph file."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal
from zoneinfo import ZoneInfo

import pydantic
from babel import Locale, UnknownLocaleError
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Discriminator, PlainSerializer, Tag

from handrail.fields.base import FieldSpec
from handrail.graphs.expressions import Expression, Text, map_structure, reads_of, structure_of

Effect = Literal["read", "idempotent", "write"]


def _listed(value: Any) -> Any:
    return [] if value is None else value if isinstance(value, list) else [value]


def _is_variable(name: str) -> str:
    if not name.isidentifier() or len(name) > 80:
        raise ValueError("is not a usable name. Use up to 80 letters, digits and underscores, as in `customer_name`")
    return name


def parse_locale(name: str) -> Locale:
    return Locale.parse(name.replace("-", "_"))


def _is_locale(name: str) -> str:
    try:
        parse_locale(name)
    except (ValueError, UnknownLocaleError):
        raise ValueError("is not a known locale. Write a language and a country, such as en-US or en-GB") from None
    return name


def check_timezone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ValueError, KeyError, OSError):
        raise ValueError("is not a known time zone. Write an IANA name, such as America/Toronto") from None
    return name


Variable = Annotated[str, AfterValidator(_is_variable)]
Variables = Annotated[list[Variable], BeforeValidator(_listed)]
Strings = Annotated[list[str], BeforeValidator(_listed)]
Name = Annotated[str, pydantic.Field(min_length=1, max_length=100)]
Argument = Annotated[
    Any, AfterValidator(structure_of), PlainSerializer(lambda value: map_structure(value, lambda part: part.source))
]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Step(Part):
    """Something that the engine does at one place of a node."""

    asks: ClassVar[bool] = False

    @property
    def parts(self) -> dict[str, Any]:
        """Its expressions and texts, by key."""
        return {}

    @cached_property
    def reads(self) -> frozenset[str]:
        return frozenset().union(*(names_in(part) for part in self.parts.values()))

    @property
    def sets(self) -> frozenset[str]:
        return frozenset()

    @property
    def exits(self) -> list[tuple[str, str]]:
        """Each way from this step to another node: what leads there, and the node."""
        return []

    @property
    def repeats_for(self) -> str | None:
        """The list for each of whose items it runs."""
        return None


class ForEach(Step):
    for_each: Variable | None = None
    """A list. The step runs once for each item, which it sees as `item`."""

    @property
    def repeats_for(self) -> str | None:
        return self.for_each

    def _reading(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(names) - {"item"} | {self.for_each} if self.for_each else frozenset(names)


def names_in(part: Any) -> frozenset[str]:
    return part.reads if isinstance(part, Text) else reads_of(part)


class Check(Step):
    check: Expression | None = None
    rule: Text | None = None
    """A condition in plain language, which the evaluator's model judges."""
    otherwise: Text
    ask_again: Variables = []
    attempts: int | None = pydantic.Field(None, ge=1)
    """How often it may fail in a session. After that it never passes."""
    exhausted: str | None = None
    """The node to go to when the attempts are used up. By default, a person takes over."""

    @property
    def exits(self) -> list[tuple[str, str]]:
        return [("exhausted", self.exhausted)] if self.exhausted else []

    @property
    def parts(self) -> dict[str, Any]:
        return {"check": self.check, "rule": self.rule, "otherwise": self.otherwise}

    @pydantic.model_validator(mode="after")
    def _has_one_condition(self) -> "Check":
        if (self.check is None) == (self.rule is None):
            raise ValueError("needs one condition. Give it either `check` or `rule`")
        return self


Checks = Annotated[list[Check], BeforeValidator(_listed)]


class Field(FieldSpec):
    ask: Text | None = None
    help: Text | None = None
    """The answer to "why do you ask?"."""
    optional: bool = False
    default: Expression | None = None
    """Used without asking or, for an optional field, when it is skipped."""
    from_token: str | None = None
    """The claim that fills it. No message can."""
    only_when_asked: bool = False
    """Taken only as the answer to its own question, as consent should be."""
    checks: Checks = pydantic.Field([], alias="validate")

    @property
    def question(self) -> str:
        return self.ask.source if self.ask else ""


class Collect(ForEach):
    asks = True
    collect: Annotated[Variables, pydantic.Field(min_length=1)]
    ask: Text | None = None
    _default_reads: frozenset[str] = frozenset()

    @property
    def parts(self) -> dict[str, Any]:
        return {"ask": self.ask}

    @cached_property
    def reads(self) -> frozenset[str]:
        return self._reading(names_in(self.ask) | self._default_reads)

    @property
    def sets(self) -> frozenset[str]:
        return frozenset(self.collect)


class Invocation(Part):
    call: Name
    """The tool's name, or `server.tool` where two servers share it."""
    effect: Effect = "write"
    arguments: dict[str, Argument] = pydantic.Field({}, alias="with")
    timeout: float = pydantic.Field(20, gt=0, le=600)
    """In seconds."""


class OnError(Part):
    when: Expression | None = None
    """It sees the tool's own words as `error`."""
    say: Text | None = None
    ask_again: Variables = []
    to: str | None = None

    @pydantic.model_validator(mode="after")
    def _has_one_way_on(self) -> "OnError":
        if self.ask_again and self.to:
            raise ValueError("has two ways on. Keep either `ask_again` or `to`")
        return self


class Call(Invocation, ForEach):
    save: dict[Variable, Expression] = {}
    status: Text | None = None
    needs_confirmation: bool = True
    undo: Invocation | None = None
    on_error: Annotated[list[OnError], BeforeValidator(_listed)] = []
    """What to do when the tool answers with an error. The first whose `when` holds applies."""
    repeatable: int | None = pydantic.Field(None, ge=1)
    """For a write that needs no undo, such as sending a code: how often it may run in a session."""

    @property
    def exits(self) -> list[tuple[str, str]]:
        return [(f"error: {each.when.source}" if each.when else "error", each.to) for each in self.on_error if each.to]

    @property
    def parts(self) -> dict[str, Any]:
        return {"with": self.arguments, "status": self.status}

    @cached_property
    def reads(self) -> frozenset[str]:
        return self._reading(reads_of(self.arguments) | (reads_of(self.save) - {"result"}))

    @property
    def sets(self) -> frozenset[str]:
        return frozenset(self.save)

    @property
    def needs_yes(self) -> bool:
        return self.effect != "read" and self.needs_confirmation


class Choose(Step):
    asks = True
    choose: Variable
    source: Expression = pydantic.Field(alias="from")
    label: Text = pydantic.Field(default_factory=lambda: Text.of("{{ option }}"))
    multiple: bool = False
    """Several may be chosen, and the variable holds a list."""
    ask: Text | None = None

    @property
    def parts(self) -> dict[str, Any]:
        return {"from": self.source, "label": self.label, "ask": self.ask}

    @property
    def sets(self) -> frozenset[str]:
        return frozenset([self.choose])


class Confirm(Step):
    asks = True
    confirm: Text
    declined: str | None = None
    """The node that a plain no leads to. By default, it asks what to change."""

    @property
    def exits(self) -> list[tuple[str, str]]:
        return [("declined", self.declined)] if self.declined else []

    @property
    def parts(self) -> dict[str, Any]:
        return {"confirm": self.confirm}


class Say(Step):
    say: Text

    @property
    def parts(self) -> dict[str, Any]:
        return {"say": self.say}


class Assign(Step):
    values: Annotated[dict[Variable, Argument], pydantic.Field(alias="set", min_length=1)]
    """Each expression sees those above it."""

    @property
    def parts(self) -> dict[str, Any]:
        return {"set": self.values}

    @property
    def sets(self) -> frozenset[str]:
        return frozenset(self.values)


class Handover(Step):
    asks = True
    handover: Name
    """The reason, which the reply gives in `awaiting`."""
    say: Text | None = None

    @property
    def parts(self) -> dict[str, Any]:
        return {"say": self.say}


class RunGraph(Step):
    asks = True
    run: Name
    arguments: dict[Variable, Argument] = pydantic.Field({}, alias="with")
    """Values for the other graph's `inputs` or fields."""
    save: dict[Variable, Expression] = {}
    """It sees what the other graph `returns` as `result`, and its `outcome`."""

    @property
    def parts(self) -> dict[str, Any]:
        return {"with": self.arguments}

    @cached_property
    def reads(self) -> frozenset[str]:
        return reads_of(self.arguments) | (reads_of(self.save) - {"result", "outcome"})

    @property
    def sets(self) -> frozenset[str]:
        return frozenset(self.save)


ACTIONS: dict[str, type[Step]] = {
    "collect": Collect,
    "call": Call,
    "choose": Choose,
    "confirm": Confirm,
    "set": Assign,
    "handover": Handover,
    "run": RunGraph,
    "say": Say,
}


def _action_kind(action: Any) -> str | None:
    if not isinstance(action, dict):
        return next((f"<{key}>" for key, kind in ACTIONS.items() if type(action) is kind), None)
    # A handover has a `say` of its own, which may come first.
    return next((f"<{key}>" for key in ("handover", *action) if key in action and key in ACTIONS), None)


Action = Annotated[
    Annotated[Collect, Tag("<collect>")]
    | Annotated[Call, Tag("<call>")]
    | Annotated[Choose, Tag("<choose>")]
    | Annotated[Confirm, Tag("<confirm>")]
    | Annotated[Assign, Tag("<set>")]
    | Annotated[Handover, Tag("<handover>")]
    | Annotated[RunGraph, Tag("<run>")]
    | Annotated[Say, Tag("<say>")],
    Discriminator(_action_kind),
]


class Transition(Part):
    when: Expression | None = None
    to: str


class Leave(Step):
    """The last step of every node."""

    transitions: list[Transition]

    @property
    def exits(self) -> list[tuple[str, str]]:
        return [(way.when.source if way.when else "", way.to) for way in self.transitions]

    @property
    def parts(self) -> dict[str, Any]:
        return {"when": [transition.when for transition in self.transitions]}


def _as_transitions(value: Any) -> Any:
    return [{"to": item} if isinstance(item, str) else item for item in _listed(value)]


class Node(Part):
    actions: Annotated[list[Action], BeforeValidator(_listed)] = []
    checks: Checks = pydantic.Field([], alias="validate")
    next: Annotated[list[Transition], BeforeValidator(_as_transitions)] = []
    outcome: Name | None = None
    """On a last node: a word for how the task ended."""

    @cached_property
    def steps(self) -> list[Step]:
        return [*self.actions, *self.checks, Leave(transitions=self.next)]


def _is_limit(value: Any) -> Any:
    if value != "never" and not (str(value).isdecimal() and int(value) > 0):
        raise ValueError("is not a limit. Write a whole number from 1 up, or `never`")
    return value


class Boundaries(Part):
    allowed_topics: Strings = []
    forbidden_topics: Strings = []
    rules: Strings = []
    """Rules in plain language, which the critic's model holds each message to."""
    max_turns: int = pydantic.Field(60, ge=1)
    off_topic_limit: Annotated[int | Literal["never"], BeforeValidator(_is_limit)] = 2


class Definition(Part):
    name: Name
    description: Annotated[str, pydantic.Field(min_length=1)]
    examples: Strings = []
    """Ways in which people ask for this task. Only an internal graph needs none."""
    internal: bool = False
    """It starts only through another graph's `run`."""
    inputs: Variables = []
    returns: Variables = []
    remember: Variables = []
    """Once this graph has completed, these carry to the same caller's next tasks in the same chat."""
    permissions: Strings = []
    locale: Annotated[str, AfterValidator(_is_locale)] = "en-US"
    timezone: Annotated[str, AfterValidator(check_timezone)] = "UTC"
    boundaries: Boundaries = Boundaries()
    wording: dict[str, Text] = {}
    """Replacements for the built-in lines."""
    fields: dict[Variable, Field] = {}
    start: str
    nodes: dict[Name, Annotated[Node, BeforeValidator(lambda node: node or {})]]

    @pydantic.model_validator(mode="after")
    def _bind_defaults(self) -> "Definition":
        for step in (action for node in self.nodes.values() for action in node.actions if isinstance(action, Collect)):
            defaults = [self.fields[name].default for name in step.collect if name in self.fields]
            step._default_reads = reads_of(defaults)
        return self
