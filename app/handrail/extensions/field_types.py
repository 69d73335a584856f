"""A field type made of a pattern and a function."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from babel import Locale
from pydantic_core import to_jsonable_python

from handrail.extensions.faults import report_fault
from handrail.fields.base import Clarity, Context, FieldSpec, FieldType, Mention
from handrail.fields.utterance import Utterance
from handrail.fields.words import PLAIN


def field_type(pattern: str, *, show: Callable[[Any], str] = str) -> Callable[[Callable[[str], Any]], FieldType]:
    """Makes a field type of a function from text to a value.

    The function gets each run of whole words that matches `pattern`, in any case. It returns the value to store, or
    raises ValueError to have the question asked again. `show` writes a stored value for people.
    """
    if not isinstance(pattern, str):
        raise TypeError('field_type needs a pattern. Write @field_type(r"...")')
    # Compiled alone first, so that an error's position is one in the author's pattern.
    whole_words = re.compile(rf"(?<!\w)(?:{re.compile(pattern).pattern})(?!\w)", re.IGNORECASE)
    return lambda parse: _ParsedType(whole_words, parse, show)


@dataclass(frozen=True)
class _ParsedType(FieldType):
    pattern: re.Pattern[str]
    parse: Callable[[str], Any]
    write: Callable[[Any], str]

    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        for match in self.pattern.finditer(utterance.text):
            if not any(map(str.isalnum, text := match[0].strip())):
                continue
            start, end = utterance.covering(*match.span())
            if (clarity := Clarity.CLEAR if context.asked else _clarity(text)) is None:
                continue
            try:
                yield Mention(start, end, self._value(text), clarity)
            except ValueError:
                yield Mention(start, end, None, clarity, "impossible")

    def check(self, value: Any, field: FieldSpec, locale: Locale) -> Any:
        if not self.pattern.fullmatch(text := str(value).strip()):
            raise ValueError(f"expected a value of the type {field.type}")
        return self._value(text)

    def show(self, value: Any, locale: Locale, today: date) -> str:
        return self.write(value)

    def _value(self, text: str) -> Any:
        try:
            value = self.parse(text)
        except ValueError:
            raise
        except Exception as error:
            raise ValueError(report_fault("A field type", error)) from None
        if value is None:
            raise ValueError("expected a value")
        return to_jsonable_python(value)


def _clarity(text: str) -> Clarity | None:
    """A pattern for "AB 1234" also fits "in 2028". Only letters joined to digits are seldom anything else."""
    words = text.casefold().split()
    if any(re.search(r"\d", word) and re.search(r"[^\W\d]", word) for word in words):
        return Clarity.CLEAR
    return Clarity.LIKELY if PLAIN.isdisjoint(words) else None
