"""The whole state of a conversation, as plain data."""

from copy import copy
from datetime import datetime
from itertools import pairwise
from typing import Any, Literal

from msgspec import Struct

from handrail.dialogue.commands import Command
from handrail.graphs.expressions import Path
from handrail.graphs.graph import Place
from handrail.graphs.schema import Effect

EndReason = Literal["completed", "user_requested", "off_topic", "max_turns", "expired", "stopped", "error"]


class Moment(Struct, frozen=True, omit_defaults=True):
    """What the engine knows of the world in one turn."""

    now: datetime
    user: dict[str, Any] = {}
    permissions: tuple[str, ...] = ()
    idle: bool = False
    """Whether so long has passed that earlier look-ups may be out of date."""


class ToolCall(Struct, frozen=True, omit_defaults=True):
    tool: str
    arguments: dict[str, Any]
    effect: Effect
    timeout: float
    number: int = 0
    """Counts the conversation's writes, from 1. It makes the idempotency key."""
    undoes: int = 0
    unanswered: int = 0
    """How many times it may have arrived without an answer coming back."""
    parked: bool = False
    """Its token was refused, and it waits for the owner's next message."""


class Footprint(Struct, frozen=True, omit_defaults=True):
    """A finished step."""

    node: str
    step: int
    visit: int = 0
    replaced: dict[str, Any] = {}
    """The other value of each variable that it set: the older on the trail, its own once rewound."""
    basis: str = ""
    """A digest of its arguments or its text. With the same basis, it need not be done again."""
    at: datetime | None = None
    """When its arguments were worked out, if they read the clock."""
    write: int = 0
    undos: tuple[ToolCall, ...] = ()
    forgets: tuple[str, ...] = ()
    """What is remembered only for as long as its write stands."""
    partly: bool = False
    """Its undos take back only some of what a called graph wrote, so only a cancel sends them."""
    returned: dict[str, Any] = {}
    """What a called graph gave back."""
    final: bool = False
    stale: bool = False
    settled: bool = False
    """Only a changed value has it done again: a pause or a failed write does not."""
    item: str = ""
    exit: str = ""
    """The node that it left for, if not by its node's `next`."""
    also_reads: tuple[str, ...] = ()

    @property
    def place(self) -> Place:
        return Place(self.node, self.step)

    @property
    def can_be_undone(self) -> bool:
        return bool(self.undos) and not (self.final or self.partly)

    @property
    def is_lasting(self) -> bool:
        return bool(self.write) and not self.can_be_undone


class Run(Struct, omit_defaults=True):
    """One graph being followed."""

    number: int
    graph: str
    version: str
    place: Place
    visit: int = 0
    values: dict[str, Any] = {}
    """Null and unset are the same, so no value here is None."""
    trail: list[Footprint] = []
    rewound: list[Footprint] = []
    """Steps taken off the trail, oldest first. Their results can be used again, and their writes still stand."""
    answered: list[str] = []
    """What the user has given or skipped, oldest first."""
    unchecked: list[str] = []
    passed: dict[str, tuple[int, ...]] = {}
    """For a field with checks that still wait for other values, those that it has passed."""
    shown: list[Path] = []
    item: str = ""
    """The item that the current step is at."""
    reopened: list[str] = []
    """Fields that are asked for although they have a default, because that was not wanted."""
    recalled: list[str] = []
    """Values that were worked out in an earlier task."""
    borrowed: dict[str, tuple[tuple[str, str], ...]] = {}
    """For a variable that came from another graph: the label and wording of each of the user's answers in it."""
    is_called: bool = False
    family: dict[str, str] = {}
    set_aside: dict[str, dict[str, Any]] = {}
    """By graph, what the user has said for the others of this task."""


class Option(Struct, frozen=True):
    value: str
    label: str


class Question(Struct, frozen=True, omit_defaults=True):
    kind: Literal["intent", "fields", "choice", "confirmation", "change", "retry", "human"]
    fields: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    candidates: tuple[Any, ...] = ()
    """The values behind `options`, where the question is which of them was meant."""
    values: dict[str, Any] = {}
    basis: str = ""
    """A yes holds only while the confirmation's basis is this."""
    item: str = ""
    about: str = ""
    """The message that may have meant any of `options`."""
    reason: str | None = None
    text: str = ""


class Line(Struct, frozen=True, array_like=True):
    text: str
    template: str
    """The text before its values were put in, which is what logs keep."""


class Underway(Struct, omit_defaults=True):
    """What lasts until the reply. It is stored only with a write, so that a crash loses none of it."""

    moment: Moment
    heard: str = ""
    """A digest of the message's commands, by which it is known if it is sent again after a crash."""
    lines: list[Line] = []
    content: list[str] = []
    deferred: tuple[Command, ...] | None = None
    """Commands that wait for an unfinished step."""
    yes: str | None = None
    no: str | None = None
    picked: list[str] = []
    corrected: list[str] = []
    verdicts: dict[str, bool] = {}
    aside: tuple[Question, str] | None = None
    """A question to ask in place of the graph's own, and its template."""
    stalled: bool = False
    failed: list[str] = []
    """Digests of the calls whose errors led to another node. A loop does not repeat one in the same turn."""
    quiet: bool = False
    offer: str | None = None
    steps: int = 0


class Conversation(Struct, omit_defaults=True):
    turn: int = 0
    timezone: str | None = None
    runs: list[Run] = []
    """A stack: the last is the one in hand."""
    finished: list[Run] = []
    question: Question | None = None
    earlier_question: Question | None = None
    last_content: str = ""
    underway: Underway | None = None
    pending: ToolCall | None = None
    refused: ToolCall | None = None
    """A write that never ran because its token was refused. Sent again unchanged, it keeps its key."""
    undoing: list[ToolCall] = []
    writes: int = 0
    covered: bool = False
    """Whether a yes is in force."""
    strikes: int = 0
    misses: int = 0
    waiting_for_person: str | None = None
    farewell: str | None = None
    """The line to say once a cancelled task's writes are undone."""
    end_reason: EndReason | None = None
    outcome: str | None = None
    """Of a task that the last turn completed."""
    counts: dict[str, int] = {}
    """Failures of each limited check, and runs of each repeatable write."""
    memory: dict[str, Any] = {}

    @property
    def tasks(self) -> list[list[Run]]:
        """Each run that the user asked for, followed by those that it has called."""
        starts = [index for index, run in enumerate(self.runs) if not run.is_called]
        return [self.runs[start:end] for start, end in pairwise([*starts, len(self.runs)])]

    @property
    def task(self) -> list[Run]:
        return self.tasks[-1]

    @property
    def intent(self) -> str | None:
        return next((run.graph for run in reversed(self.runs or self.finished) if not run.is_called), None)

    @property
    def all_runs(self) -> list[Run]:
        return [*self.finished, *self.runs]

    @property
    def latest_run(self) -> Run | None:
        return next(reversed(self.runs or self.finished), None)

    def copy(self) -> "Conversation":
        twin: Conversation = _with_own_containers(self)
        twin.runs = [_with_own_containers(run) for run in self.runs]
        twin.underway = self.underway and _with_own_containers(self.underway)
        return twin


def _with_own_containers(original: Any) -> Any:
    twin = copy(original)
    for name in original.__struct_fields__:
        if type(value := getattr(original, name)) in (list, dict):
            setattr(twin, name, value.copy())
    return twin
