"""Messages to one session wait their turn, in the order of arrival."""

import asyncio
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(eq=False)
class Ticket:
    line: "_Line"
    last_turn: int | None = None
    """The last reply sent before this message arrived, once that is known."""

    def learn(self, turn: int) -> int:
        self.last_turn = turn if self.last_turn is None else min(turn, self.last_turn)
        return self.last_turn

    def answered(self, turn: int) -> None:
        """Whoever is waiting now arrived before this reply, however late their own look at the database was."""
        for ticket in self.line.tickets:
            ticket.learn(turn - 1)


@dataclass
class _Line:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    tickets: set[Ticket] = field(default_factory=set)


class Queue:
    """It orders one process's turns. Between processes, the session's version and claim do."""

    def __init__(self) -> None:
        self._lines: dict[Hashable, _Line] = {}

    @contextmanager
    def join(self, key: Hashable) -> Iterator[Ticket]:
        line = self._lines.setdefault(key, _Line())
        line.tickets.add(ticket := Ticket(line))
        try:
            yield ticket
        finally:
            line.tickets.remove(ticket)
            if not line.tickets:
                del self._lines[key]
