"""What a message can mean. Understanding proposes these, the critic filters them, and the engine applies them."""

from typing import Any, Literal

from msgspec import Struct

from handrail.fields.base import Doubt


class _Command(Struct, frozen=True, omit_defaults=True, tag=True, tag_field="is"):
    pass


class Start(_Command, frozen=True):
    graph: str
    version: str
    when: Literal["now", "instead", "later"] = "now"
    """`now` puts the current task aside, `instead` drops it, and `later` waits for it."""
    family: dict[str, str] = {}
    """The version of each graph that this one runs."""


class Clarify(_Command, frozen=True):
    """The message may ask for one of these graphs."""

    graphs: tuple[str, ...]
    message: str = ""
    """Kept, so that its values can be read once the graph is known."""


class SetValue(_Command, frozen=True):
    name: str
    value: Any
    guessed: bool = False
    item: str = ""
    """For a field with a value for each item: the item's key. By default, the one that was asked about."""


class SetAside(_Command, frozen=True):
    """A value for another graph of the task, which takes it when its turn comes."""

    graph: str
    name: str
    value: Any


class Pick(_Command, frozen=True):
    name: str
    option: str
    """Where several may be chosen: all that are, with commas between."""


class Unclear(_Command, frozen=True):
    """A value was given, but cannot be taken without a question."""

    name: str
    doubt: Doubt
    candidates: tuple[Any, ...] = ()


class Change(_Command, frozen=True):
    """A value is wrong, and no new one was given."""

    name: str


class Feeling(_Command, frozen=True):
    mood: Literal["urgent", "frustrated", "worried"]


Act = Literal[
    "yes",
    "no",
    "conditional_yes",
    "cancel",
    "restart",
    "go_back",
    "go_on",
    "resend",
    "skip",
    "repeat",
    "hold_on",
    "why",
    "capabilities",
    "question",
    "person",
    "greeting",
    "thanks",
    "small_talk",
    "acknowledged",
    "off_topic",
    "not_understood",
    # Only the critic gives these.
    "stale",
    "rule_broken",
]


class Signal(_Command, frozen=True):
    """A command that carries no value."""

    act: Act


class End(_Command, frozen=True):
    """The critic's word that a boundary has been reached."""

    reason: Literal["off_topic", "max_turns"]


Command = Start | Clarify | SetValue | SetAside | Pick | Unclear | Change | Feeling | Signal | End


def name_of(command: Command) -> str:
    """A command without its values, as logs show it."""
    match command:
        case Signal(act=act):
            return act
        case SetValue(name=name) | Pick(name=name) | Unclear(name=name) | Change(name=name) | Start(graph=name):
            return f"{type(command).__name__.lower().removesuffix('value')} {name}"
    return type(command).__name__.lower()
