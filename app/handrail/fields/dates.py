"""Dates. The libraries give no spans and guess silently at what is ambiguous, so the forms are matched here."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from typing import Any

from babel import Locale
from babel.dates import format_date
from dateutil.relativedelta import relativedelta, weekday

from handrail.fields.base import Clarity, Context, FieldSpec, FieldType, Mention
from handrail.fields.moments import Day
from handrail.fields.phrases import Filled, Forms, english
from handrail.fields.spelling import respelled
from handrail.fields.utterance import Utterance
from handrail.fields.words import is_content

_WORDS = english("dates")
_MONTHS = {name: number for number, names in enumerate(_WORDS["months"], 1) for name in names.split()}
_WEEKDAYS = {name: number for number, names in enumerate(_WORDS["weekdays"]) for name in names.split()}
_NAMED = {name: int(days) for days, names in _WORDS["days_from_today"].items() for name in names}
_ALSO_WORDS = frozenset(_WORDS["also_words"].split())
_SLOTS: dict[str, Any] = {
    "month": _MONTHS,
    "weekday": _WEEKDAYS,
    "named": _NAMED,
    "step": _WORDS["steps"],
    "week": _WORDS["steps"],
    "unit": _WORDS["units"],
    "count": r"\d{1,3}|" + "|".join(_WORDS["counts"]),
    "day": r"\d\d?(?:st|nd|rd|th)?(?! (?:am|pm|oclock) )",
    "range": r"\d\d?-\d\d?(?:st|nd|rd|th)?",
    "nth": r"\d\d?(?:st|nd|rd|th)",
    "year": r"(?:19|20)\d\d",
    "numeric": r"[12]\d{3}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:[12]\d)?\d\d|\d\d?/\d\d?",
}
_FORMS, _SHIFTS = Forms(_WORDS["forms"], _SLOTS), Forms(_WORDS["shifts"], _SLOTS)
_DATE_WORDS = frozenset([*_MONTHS, *_WEEKDAYS, *_WORDS["units"], "weekend", *(name.split()[-1] for name in _NAMED)])
_LONG_WORDS = tuple(
    word for word in [*_MONTHS, *_WEEKDAYS, "tomorrow", "yesterday", "today", "tonight"] if len(word) > 4
)
_MOST_DATES = 12
_EITHER_ORDER = frozenset({"CA", "PH", "ZA", "KE"})
"""Countries in which 03/04 is commonly read both ways."""


class DateType(FieldType):
    words = "date day"

    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        utterance = respelled(utterance, _LONG_WORDS, context.senses)
        if not utterance.has_digits and _DATE_WORDS.isdisjoint(utterance.normals):
            return
        found = _FORMS.find(utterance)[:_MOST_DATES]
        nearby = date.fromisoformat(context.nearby) if context.nearby else None
        for index, filled in enumerate(found):
            if filled.form == "days":
                yield from map(_as_json, _both_days(filled, context.now.date()))
                continue
            following = found[index + 1] if index + 1 < len(found) else None
            if mention := _read(utterance, _with_month_of(filled, following, utterance), context, nearby):
                _turn_back(mention, filled, context)
                _shift(utterance, mention)
                nearby = mention.value or nearby
                yield from map(_as_json, [mention, *_range_end(utterance, mention, filled, found)])
        if context.asked and not found and sum(map(is_content, utterance.normals)) <= 2:
            for index, normal in enumerate(utterance.normals):
                if normal.isdecimal() and len(normal) <= 2 and not is_content(utterance.at(index + 1)):
                    day = _calendar(Filled(index, index + 1, "nth", {"day": normal}), context.now.date(), nearby)
                    _turn_back(day, Filled(index, index + 1, "nth", {"day": normal}), context)
                    day.clarity, day.guessed = Clarity.BARE, True
                    yield _as_json(day)

    def check(self, value: Any, field: FieldSpec, locale: Locale) -> str:
        return date.fromisoformat(str(value)).isoformat()

    def show(self, value: Any, locale: Locale, today: date) -> str:
        day = date.fromisoformat(value)
        return _written(day, locale, day.year != today.year)

    def for_expressions(self, value: Any) -> Day:
        return Day.fromisoformat(value)


@lru_cache(maxsize=4096)
def _written(day: date, locale: Locale, with_year: bool) -> str:
    pattern = locale.date_formats["full"].pattern
    is_short = locale.language == "en" and not with_year
    return format_date(day, re.sub(r",? y+", "", pattern) if is_short else pattern, locale)


def _turn_back(mention: Mention, filled: Filled, context: Context) -> None:
    """For a field that prefers the past, a day that could be in any year, month or week is the latest one gone by."""
    slots, today = filled.slots, context.now.date()
    is_fixed = not {"year", "step", "week"}.isdisjoint(slots) or len(re.split(r"[-/.]", slots.get("numeric", ""))) > 2
    if context.field.prefer != "past" or is_fixed or filled.form not in ("calendar", "nth", "numeric", "weekday"):
        return
    if filled.form == "weekday":
        mention.value, mention.guessed = today - timedelta((today.weekday() - _WEEKDAYS[slots["weekday"]]) % 7), False
        return
    # The next occurrence from a year or a month ago is the last one up to today.
    back = relativedelta(years=1) if "month" in slots or filled.form == "numeric" else relativedelta(months=1)
    for times in (1, 2):
        then = replace(context, now=context.now - back * times + timedelta(1))
        again = _numeric(filled, then) if filled.form == "numeric" else _calendar(filled, then.now.date(), None)
        mention.value, mention.doubt, mention.candidates = again.value, again.doubt, again.candidates
        if not again.value or again.value <= today:
            return


def _as_json(mention: Mention) -> Mention:
    value, candidates = mention.value and mention.value.isoformat(), [day.isoformat() for day in mention.candidates]
    return Mention(mention.start, mention.end, value, mention.clarity, mention.doubt, candidates, mention.guessed)


def _with_month_of(filled: Filled, following: Filled | None, utterance: Utterance) -> Filled:
    """In "the 5th to the 9th of March", both days are in March."""
    if filled.form == "nth" and following and following.start == filled.end + 1 and "day" in following.slots:
        is_earlier = _number(filled.slots["nth"]) < _number(following.slots["day"])
        if is_earlier and utterance.at(filled.end) in [*_WORDS["range_words"].split(), "or"]:
            shared = {slot: text for slot, text in following.slots.items() if slot in ("month", "year", "step")}
            return filled._replace(form="calendar", slots=filled.slots | shared)
    return filled


def _both_days(filled: Filled, today: date) -> Iterator[Mention]:
    """ "March 5-9" is two words, and each stands for one of the days."""
    for day, start, end in zip(
        filled.slots["range"].split("-"), (filled.start, filled.end - 1), (filled.end - 1, filled.end), strict=True
    ):
        yield _calendar(Filled(start, end, "calendar", {"day": day, "month": filled.slots["month"]}), today, None)


def _range_end(utterance: Utterance, mention: Mention, filled: Filled, found: list[Filled]) -> Iterator[Mention]:
    """The 9 of "March 5 to 9"."""
    index, last = mention.end + 1, utterance.at(mention.end + 1)
    is_range = "month" in filled.slots and utterance.at(mention.end) in _WORDS["range_words"].split()[:-1]
    is_free = not any(each.start <= index < each.end for each in found) and not is_content(utterance.at(index + 1))
    if is_range and is_free and mention.value and last.isdecimal() and len(last) <= 2 and int(last) > mention.value.day:
        with suppress(ValueError):
            yield Mention(index, index + 1, mention.value.replace(day=int(last)))


def _number(text: str) -> int:
    return int(_WORDS["counts"].get(text) or text.rstrip("stndrh"))


def _span(slots: dict[str, str]) -> relativedelta:
    count, unit = _number(slots.get("count", "1")), _WORDS["units"][slots["unit"]]
    return relativedelta(weeks=2 * count) if unit == "fortnights" else relativedelta(**{unit: count})  # type: ignore[arg-type]


def _shift(utterance: Utterance, mention: Mention) -> None:
    if mention.value and not {"after", "from", "before", "to", "on"}.isdisjoint(
        utterance.normals[: mention.start][-1:]
    ):
        for shift in _SHIFTS.find(utterance):
            # "3 nights from Friday" is a length and a start.
            is_length = shift.slots["unit"].startswith("night") and utterance.at(shift.end - 1) in ("from", "on")
            is_uncounted = "count" not in shift.slots and utterance.at(shift.end - 1) == "from"
            if shift.end == mention.start and not is_length and not is_uncounted:
                mention.start = shift.start
                mention.value += _span(shift.slots) * (1 if shift.form == "later" else -1)


def _read(utterance: Utterance, filled: Filled, context: Context, nearby: date | None) -> Mention | None:
    start, end, form, slots = filled
    today = context.now.date()
    mention = Mention(start, end, None)
    match form:
        case "calendar":
            if slots.get("month") in ("may", "march") and _is_verb(utterance, filled):
                return None
            return _calendar(filled, today, nearby)
        case "nth":
            after = utterance.at(end)
            counts_something = after == "1" or (
                is_content(after) and not after[0].isdigit() and after not in _FOLLOWS_A_DAY
            )
            if counts_something or _number(slots["nth"]) > 31:
                return None
            mention = _calendar(filled, today, nearby)
            has_article = utterance.at(start) == "the" or utterance.at(start - 1) in ("on", "for")
            is_adverb = (
                utterance.words[end - 1].is_spelled_number
                and len(utterance) > 2
                and (not has_article or after.startswith("tho"))
            )
            mention.clarity = Clarity.CLEAR if has_article else Clarity.BARE
            return None if is_adverb else mention
        case "numeric":
            return _numeric(filled, context)
        case "weekday":
            return _weekday(filled, today, nearby, utterance)
        case "weekday_after_next":
            mention.value = today + relativedelta(days=1, weekday=weekday(_WEEKDAYS[slots["weekday"]], 2))
            mention.guessed = True
        case "month_end":
            mention.value = _month(slots, today) + relativedelta(day=31)
        case "nth_weekday":
            first = _month(slots, today)
            day = first + relativedelta(weekday=weekday(_WEEKDAYS[slots["weekday"]], _number(slots["nth"]) or 6))
            mention.value, mention.doubt = (day, None) if day.month == first.month else (None, "impossible")
        case "named":
            mention.value = today + timedelta(_NAMED[slots["named"]])
            if slots["named"] in ("right now", "the same day", "this day"):
                mention.clarity = Clarity.BARE
                mention.value = nearby if nearby and slots["named"] == "the same day" else mention.value
        case "ahead" | "ago":
            if slots["count"] == "the":
                return None
            mention.value = today + _span(slots) * (1 if form == "ahead" else -1)
        case _:
            mention.doubt, mention.clarity = "vague", Clarity.BARE
    return mention


_FOLLOWS_A_DAY = frozenset(f"{_WORDS['after_a_day']} {_WORDS['range_words']}".split())


def _is_verb(utterance: Utterance, filled: Filled) -> bool:
    """As in "2 may come" and "may the 3 of us"."""
    if utterance.at(filled.end) == "of" and utterance.at(filled.end + 1) == "us":
        return True
    ends_with_month = utterance.at(filled.end - 1) == filled.slots["month"]
    is_plain = filled.slots["day"].isdecimal() and filled.end - filled.start == 2
    return (
        ends_with_month
        and is_plain
        and utterance.at(filled.end) in ("be", "come", "have", "not", "i", "we", "join", "work")
    )


def _month(slots: dict[str, str], today: date) -> date:
    first = today.replace(day=1)
    if "month" not in slots:
        return first + relativedelta(months=int(_WORDS["steps"][slots.get("step", "this")]))
    return first + relativedelta(months=(_MONTHS[slots["month"]] - today.month) % 12)


def _occurrences(day: int, month: int | None, today: date) -> list[date]:
    """The next days with these numbers."""
    months = (today + relativedelta(day=1, months=ahead) for ahead in range(100 if month else 14))
    days = (first + timedelta(day - 1) for first in months if month in (None, first.month))
    return [each for each in days if each.day == day and each >= today]


def _exact(year: int, month: int, day: int) -> list[date]:
    try:
        return [date(year, month, day)]
    except ValueError:
        return []


def _calendar(filled: Filled, today: date, nearby: date | None) -> Mention:
    slots = filled.slots
    day, month = _number(slots.get("day") or slots["nth"]), _MONTHS.get(slots.get("month", ""))
    if "year" in slots and month:
        days = _exact(int(slots["year"]), month, day)
    elif "step" in slots:
        first = _month(slots, today)
        days = _exact(first.year, first.month, day)
    elif month:
        days = [
            each for year in range(today.year, today.year + 5) for each in _exact(year, month, day) if each >= today
        ]
    else:
        days = _occurrences(day, None, today)
        if nearby and "weekday" not in slots:
            days.sort(key=lambda each: abs(each - nearby))
    return _agreeing(filled, days[:1])


def _agreeing(filled: Filled, days: list[date]) -> Mention:
    """One day is the value. None, several, or one that is not the weekday named, need a question."""
    named = _WEEKDAYS.get(filled.slots.get("weekday", ""))
    if named is not None and days:
        nearest = days[0] + timedelta((named - days[0].weekday() + 3) % 7 - 3)
        days = [day for day in days if day.weekday() == named] or [nearest, days[0]]
    if len(days) == 1:
        return Mention(filled.start, filled.end, days[0])
    return Mention(filled.start, filled.end, None, doubt="ambiguous" if days else "impossible", candidates=sorted(days))


def _numeric(filled: Filled, context: Context) -> Mention:
    parts = re.split(r"[-/.]", filled.slots["numeric"])
    first, second, *rest = map(int, parts)
    if len(parts[0]) == 4:
        return _agreeing(filled, _exact(first, second, rest[0]))
    today, locale = context.now.date(), context.locale
    year = rest[0] if rest else None
    if year is not None and len(parts[2]) == 2:
        year += 2000 if year + 2000 <= today.year + 10 else 1900
    pattern = locale.date_formats["short"].pattern
    orders = [(first, second), (second, first)][:: 1 if pattern.find("M") < pattern.find("d") else -1]
    readings = [
        _exact(year, month, day) if year else _occurrences(day, month or 13, today)[:1] for month, day in orders
    ]
    days = list(dict.fromkeys(day for reading in readings for day in reading))
    is_settled = locale.territory and locale.territory not in _EITHER_ORDER and "weekday" not in filled.slots
    mention = _agreeing(filled, days[:1] if is_settled else days)
    mention.guessed = len(days) > 1
    if not rest and (not days or filled.slots["numeric"] in ("1/2", "1/4", "3/4", "24/7")):
        mention.clarity = Clarity.BARE
    return mention


def _weekday(filled: Filled, today: date, nearby: date | None, utterance: Utterance) -> Mention:
    slots = filled.slots
    wanted, said = _WEEKDAYS[slots["weekday"]], slots.get("week") or slots.get("step")
    step = int(_WORDS["steps"][said]) if said else None
    in_this_week = today + timedelta(wanted - today.weekday())
    upcoming = today + timedelta((wanted - today.weekday()) % 7)
    mention = Mention(filled.start, filled.end, upcoming)
    if "week" in slots and step is not None:
        mention.value = in_this_week + timedelta(weeks=step)
    elif step == -1:
        mention.value = upcoming - timedelta(weeks=1)
    elif said == "following" and nearby:
        mention.value = nearby + timedelta((wanted - nearby.weekday() - 1) % 7 + 1)
    elif step == 1:
        mention.value = in_this_week + timedelta(weeks=1)
        mention.guessed = in_this_week > today
    elif step is None and nearby and nearby >= upcoming:
        mention.value, mention.guessed = nearby + timedelta((wanted - nearby.weekday() - 1) % 7 + 1), True
    elif step is None and upcoming == today:
        mention.value, mention.guessed = today + timedelta(weeks=1), True
    if not said and slots["weekday"] in _ALSO_WORDS and utterance.at(filled.start - 1) not in ("on", "for"):
        mention.clarity = Clarity.BARE
    return mention
