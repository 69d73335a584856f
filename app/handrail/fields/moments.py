"""Dates and times as expressions see them: they compare with the ISO strings that tools and authors write."""

from collections.abc import Callable
from datetime import date, datetime, time
from typing import Any


def _comparing(name: str, base: type, parse: Callable[[str], Any]) -> Callable[[Any, Any], Any]:
    def compare(self: Any, other: Any) -> Any:
        if isinstance(other, str):
            try:
                other = parse(other)
            except ValueError:
                return NotImplemented
        return getattr(base, name)(self, other.date() if isinstance(other, datetime) and base is date else other)

    return compare


_COMPARISONS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")


class Day(date):
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = (
        _comparing(name, date, lambda text: datetime.fromisoformat(text).date()) for name in _COMPARISONS
    )
    __hash__ = date.__hash__

    @classmethod
    def of(cls, day: date) -> "Day":
        return cls(day.year, day.month, day.day)


class Clock(time):
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = (
        _comparing(name, time, lambda text: time.fromisoformat(text.zfill(5))) for name in _COMPARISONS
    )
    __hash__ = time.__hash__

    def __str__(self) -> str:
        return f"{self:%H:%M}"
