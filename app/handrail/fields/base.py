"""What every field type has: it finds its values in a message, checks them, and shows them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import IntEnum
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from babel import Locale
from pydantic import BaseModel, ConfigDict, field_validator

from handrail.fields.utterance import Utterance

Doubt = Literal["ambiguous", "impossible", "vague", "unsure"]


class FieldSpec(BaseModel):
    """The part of a field's definition that its type reads."""

    model_config = ConfigDict(extra="forbid")

    type: str
    label: str = ""
    choices: dict[str, list[str]] = {}
    multiple: bool = False
    """For a choice: several may be given, and the value is a list."""
    verbatim: bool = False
    pattern: str | None = None
    """For a text: a regular expression that the whole value matches."""
    secret: bool = False
    """Sent to a tool within the request that brings it, and never stored, logged, said or shown to a model."""
    currency: str | None = None
    """For money. By default, that of the graph's locale."""
    prefer: Literal["future", "past"] = "future"
    """For a date: where one without a year is looked for."""

    @field_validator("choices", mode="before")
    @classmethod
    def _as_synonyms(cls, choices: Any) -> Any:
        if isinstance(choices, list) and all(isinstance(choice, str) for choice in choices):
            return {choice: [] for choice in choices}
        if isinstance(choices, dict):
            return {value: [words] if isinstance(words, str) else words or [] for value, words in choices.items()}
        return choices

    @property
    def question(self) -> str:
        return ""


class Clarity(IntEnum):
    """How much context it takes to believe that some words are a value."""

    BARE = 0
    """Only as the answer to its question, or beside its label: "6"."""
    LIKELY = 1
    """Also for a field that is still empty: "at 6"."""
    CLEAR = 2
    """Anywhere, even to replace a value: "6 pm"."""


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    value: Any
    clarity: Clarity = Clarity.CLEAR
    doubt: Doubt | None = None
    candidates: Sequence[Any] = ()
    guessed: bool = False
    """The likelier of two readings, to be read back."""


class ProperName(NamedTuple):
    start: int
    end: int
    kind: str
    """`person`, `city` or `thing`."""
    confidence: float


class Senses(Protocol):
    """What only the embedding model can tell about a message. Each answer costs time, so types ask last."""

    def proper_names(self) -> Sequence[ProperName]: ...

    def is_word(self, normal: str) -> bool:
        """Whether it is a word of the language, and so no typo."""

    def closeness(self, text: str, others: Sequence[str]) -> Sequence[float]: ...


@dataclass(slots=True)
class Context:
    """What a type may know while it reads one field."""

    field: FieldSpec
    now: datetime
    locale: Locale
    asked: bool
    free: Sequence[bool]
    """For each word, whether it is still unexplained."""
    senses: Senses
    cues: frozenset[str] = frozenset()
    """The stems that tell this field from the graph's others."""
    kinds: frozenset[str] = frozenset()
    """The types of the graph's fields."""
    task_words: frozenset[str] = frozenset()
    """The stems of the graph's description, labels and questions."""
    nearby: Any = None
    """The value of an earlier field of this type."""
    current: Any = None


class FieldType(ABC):
    open_ended: ClassVar[bool] = False
    """Whether any words could be a value. Such a type reads only what everything else has left."""

    words: ClassVar[str] = ""
    """What people call a field of this type, whatever its label."""

    @abstractmethod
    def find(self, utterance: Utterance, context: Context) -> Iterable[Mention]:
        """Every run of words that could be a value."""

    def guess(self, utterance: Utterance, context: Context) -> Iterable[Mention]:
        """A costlier reading, tried when the field was asked for and nothing else explained the answer."""
        return ()

    def check(self, value: Any, field: FieldSpec, locale: Locale) -> Any:
        """The JSON form of a value that did not come from `find`. Raises ValueError if it is not of this type."""
        if not isinstance(value, str) or not value.strip():
            raise ValueError("expected some text")
        return value.strip()

    def show(self, value: Any, locale: Locale, today: date) -> str:
        return str(value)

    def show_for(self, field: FieldSpec, value: Any, locale: Locale, today: date) -> str:
        """For a type whose wording depends on the field's definition."""
        return self.show(value, locale, today)

    def for_expressions(self, value: Any) -> Any:
        return value
