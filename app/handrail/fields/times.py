"""Times of day."""

import re
from collections.abc import Iterator
from datetime import date, time, timedelta
from functools import lru_cache
from typing import Any

from babel import Locale
from babel.dates import format_time

from handrail.fields.base import Clarity, Context, FieldSpec, FieldType, Mention
from handrail.fields.moments import Clock
from handrail.fields.phrases import Filled, Forms, english
from handrail.fields.utterance import Utterance
from handrail.fields.words import is_content

_WORDS = english("times")
_HALVES = {phrase: half for half, phrases in _WORDS["halves"].items() for phrase in phrases}
_HINTS = {word: half for half, words in _WORDS["hints"].items() for word in words.split()}
_LEAD_INS = frozenset(_WORDS["lead_ins"].split())
_FORMS = Forms(
    _WORDS["forms"],
    {
        "clock": r"\d\d?[:.]\d\d(?::00)?",
        "hour": r"[01]?\d|2[0-4]",
        "minute": r"[0-5]\d",
        "digits": r"[012]?\d[0-5]\d",
        "count": r"\d\d?",
        "hours": r"\d\d?|an|a",
        "half": _HALVES,
        "again": _HALVES,
        "named": _WORDS["named"],
        "part": _WORDS["parts"],
    },
)
_TIME_WORDS = frozenset([*_HINTS, "noon", "midday", "midnight", "hour"])
_LAST_AFTERNOON_HOUR = 7
"""Up to this hour a bare number more likely means the afternoon, and from the next the morning."""


class TimeType(FieldType):
    words = "time"

    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        if utterance.has_digits or not _TIME_WORDS.isdisjoint(utterance.normals):
            for filled in _FORMS.find(utterance):
                if mention := _read(utterance, filled, context):
                    yield mention

    def check(self, value: Any, field: FieldSpec, locale: Locale) -> str:
        return f"{time.fromisoformat(str(value).zfill(5)):%H:%M}"

    def show(self, value: Any, locale: Locale, today: date) -> str:
        return _written(value, locale)

    def for_expressions(self, value: Any) -> Clock:
        return Clock.fromisoformat(value)


@lru_cache(maxsize=4096)
def _written(clock: str, locale: Locale) -> str:
    written = format_time(time.fromisoformat(clock), "short", locale=locale).replace("\u202f", " ")
    # "9:00 a.m." at the end of a sentence would get two full stops.
    return written.replace("a.m.", "am").replace("p.m.", "pm")


def _read(utterance: Utterance, filled: Filled, context: Context) -> Mention | None:
    start, end, form, slots = filled
    if form == "named":
        return Mention(start, end, _WORDS["named"][slots["named"]])
    if form == "vague":
        return Mention(start, end, None, Clarity.BARE, "vague")
    if form == "soon":
        hours = slots.get("hours", "0" if slots else "2")
        wait = timedelta(hours=int(hours) if hours.isdecimal() else 1, minutes=_minutes(slots))
        return Mention(start, end, f"{context.now + wait:%H:%M}", Clarity.LIKELY, guessed=True)
    written = slots.get("clock") or slots.get("digits") or slots["hour"]
    hour, minute = _hour_and_minute(written)
    minute += 30 if utterance.at(start) == "half" and form == "spoken" else int(slots.get("minute", 0))
    clarity = _clarity(utterance, filled)
    if clarity is None:
        return None
    half = _HALVES.get(slots.get("half", ""))
    if hour > 24 or minute > 59 or (half == "am" and hour > 12):
        return Mention(start, end, None, clarity, "impossible")
    is_24_hour = hour > 12 or hour == 0 or (written[0] == "0" and not half and _hint(utterance) is None)
    guessed = not half and not is_24_hour and not _hint(utterance)
    # "A quarter to 12 in the morning" is in the morning.
    minutes = hour * 60 + minute + _minutes(slots) * (-1 if form == "to" else 1)
    hour, minute = divmod(minutes + 12 * 60 * (minutes < 60 and hour == 1), 60)
    if not is_24_hour:
        half = half or _hint(utterance) or _likelier_half(hour, context.current)
        is_small_hours = "night" in slots.get("half", "") and (hour == 12 or hour < 4)
        hour = hour % 12 + 12 * (half == "pm" and not is_small_hours)
    return Mention(start, end, f"{hour % 24:02}:{minute:02}", clarity, guessed=guessed)


def _hour_and_minute(written: str) -> tuple[int, int]:
    if len(written) <= 2:
        return int(written), 0
    hour, minute, *_ = re.split(r"[:.]", written) if not written.isdecimal() else (written[:-2], written[-2:])
    return int(hour), int(minute)


def _minutes(slots: dict[str, str]) -> int:
    return int(_WORDS["parts"][slots["part"]] if "part" in slots else slots.get("count", 0))


def _hint(utterance: Utterance) -> str | None:
    hints = {
        _HINTS[word]
        for index, word in enumerate(utterance.normals)
        if word in _HINTS and utterance.at(index - 1) != "good"
    }
    return hints.pop() if len(hints) == 1 else None


def _likelier_half(hour: int, current: str | None) -> str:
    """A correction stays near the time that it replaces: from 7 pm, "make it 8" is 8 pm."""
    if current and min(gaps := [abs(hour % 12 + noon - int(current[:2])) for noon in (0, 12)]) <= 3:
        return "am" if gaps[0] < gaps[1] else "pm"
    return "pm" if hour == 12 or hour <= _LAST_AFTERNOON_HOUR else "am"


def _clarity(utterance: Utterance, filled: Filled) -> Clarity | None:
    before, after = utterance.at(filled.start - 1), utterance.at(filled.end)
    is_decimal = "." in filled.slots.get("clock", "") and filled.end - filled.start == 1
    if filled.form not in ("bare", "spoken") and not is_decimal:
        return Clarity.CLEAR
    if (
        before in ("$", "£", "€", "#")
        or (before.isalpha() and utterance.touches(filled.start))
        or (is_content(after) and after not in _HINTS and not _begins_a_day(after))
    ):
        return None
    if before in _HINTS and before in (*_HALVES, "tonight"):
        return Clarity.CLEAR
    return Clarity.LIKELY if before in _LEAD_INS or filled.form == "spoken" or is_decimal else Clarity.BARE


def _begins_a_day(word: str) -> bool:
    return word.endswith("day") or word in ("tomorrow", "next", "today") or word[0].isdigit()
