"""What goes into the engine, and what comes out."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct

from handrail.dialogue.commands import Command
from handrail.dialogue.conversation import Conversation, Moment, ToolCall
from handrail.graphs.graph import Place
from handrail.graphs.schema import Call


class _Input(Struct, frozen=True, omit_defaults=True, tag=True, tag_field="is"):
    pass


class Message(_Input, frozen=True):
    commands: tuple[Command, ...]
    moment: Moment
    timezone: str | None = None
    memory: dict[str, Any] = {}
    """With a first message: what the caller's last session in this chat remembered."""


class Succeeded(_Input, frozen=True):
    saved: dict[str, Any] = {}


class Failed(_Input, frozen=True):
    """The tool answered that it did nothing."""

    error: str = ""


class NotSent(_Input, frozen=True):
    pass


class TokenRefused(_Input, frozen=True):
    pass


class Unknown(_Input, frozen=True):
    """The call may or may not have been carried out."""


class Judged(_Input, frozen=True):
    rule: str
    holds: bool | None
    """None if the model gave no verdict."""


Outcome = Succeeded | Failed | NotSent | TokenRefused | Unknown
Input = Message | Outcome | Judged


class Perform(NamedTuple):
    call: ToolCall
    place: Place | None = None
    action: Call | None = None
    """The graph's step. An undo has none."""
    status: str = ""


class Judge(NamedTuple):
    rule: str


class Reply(NamedTuple):
    text: str
    template: str


Effect = Perform | Judge | Reply


class Note(NamedTuple):
    """A decision worth logging. It holds no value of the user's."""

    what: Literal["validate_field", "validate_node", "transition", "lost_write", "error"]
    node: str
    holds: bool = True
    detail: str | None = None


class Decision(NamedTuple):
    conversation: Conversation
    effect: Effect
    notes: list[Note]
