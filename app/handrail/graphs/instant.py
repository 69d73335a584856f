"""`now`, as expressions see it."""

from collections.abc import Callable
from datetime import datetime
from typing import Any


def _comparing(name: str) -> Callable[[Any, Any], Any]:
    def compare(self: datetime, other: Any) -> Any:
        if isinstance(other, str):
            try:
                other = datetime.fromisoformat(other)
            except ValueError:
                return NotImplemented
            other = other.replace(tzinfo=other.tzinfo or self.tzinfo)
        return getattr(datetime, name)(self, other)

    return compare


class Instant(datetime):
    """Compares with a tool's ISO timestamps. One without an offset is taken to be in this one's time zone."""

    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = (
        _comparing(f"__{name}__") for name in ("eq", "ne", "lt", "le", "gt", "ge")
    )
    __hash__ = datetime.__hash__

    @classmethod
    def of(cls, moment: datetime) -> "Instant":
        return cls.combine(moment.date(), moment.timetz())
