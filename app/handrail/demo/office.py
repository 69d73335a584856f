"""The business's own records and rules, in a SQLite file that Handrail's engine never touches."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime, time, timedelta
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4
from zoneinfo import ZoneInfo

ZONE = ZoneInfo("America/Toronto")
VISIT = timedelta(hours=2)
NOTICE = timedelta(hours=1)
HORIZON = timedelta(days=180)


class Declined(Exception):
    """The office will not do this, and has changed nothing."""


class Account(NamedTuple):
    """Whose customers and bookings these are. It comes from the token alone."""

    tenant: str
    owner: str


class Visit(NamedTuple):
    customer_id: str
    contact: str
    address: str
    city: str
    category: str
    description: str
    day: date
    start: str
    technician: str


class Office:
    def __init__(self, path: Path, now: datetime | None) -> None:
        self._path, self._fixed_now = path, now
        with closing(sqlite3.connect(path, timeout=10)) as records:
            records.executescript(files("handrail.demo").joinpath("office.sql").read_text(encoding="utf-8"))

    @contextmanager
    def _records(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=10)) as records, records:
            records.row_factory = sqlite3.Row
            records.execute("PRAGMA foreign_keys = ON")
            # Taken at once, so that nobody books between a look at the diary and the entry.
            records.execute("BEGIN IMMEDIATE")
            yield records

    def find_customers(self, account: Account, phone: str) -> list[dict[str, Any]]:
        with self._records() as records:
            query = """SELECT id, name, address, city FROM customer
                       WHERE tenant = ? AND owner = ? AND phone = ? ORDER BY rowid DESC"""
            return [dict(row) for row in records.execute(query, (*account, phone))]

    def add_customer(
        self, account: Account, key: str, name: str, phone: str, address: str, city: str
    ) -> dict[str, Any]:
        with self._records() as records:
            values = (uuid4().hex, *account, key, name, phone, address, city)
            records.execute("INSERT INTO customer VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", values)
            query = "SELECT id FROM customer WHERE tenant = ? AND owner = ? AND request_key = ?"
            return dict(records.execute(query, (*account, key)).fetchone())

    def remove_customer(self, account: Account, customer_id: str) -> None:
        with self._records() as records:
            query = """DELETE FROM customer WHERE tenant = ? AND owner = ? AND id = ?
                       AND id NOT IN (SELECT customer_id FROM booking)"""
            records.execute(query, (*account, customer_id))

    def openings(self, account: Account, category: str, day: date) -> list[dict[str, str]]:
        with self._records() as records:
            first_free = dict(reversed(self._free(records, account, category, day)))
        return [{"time": start, "technician": technician} for start, technician in sorted(first_free.items())]

    def _free(self, records: sqlite3.Connection, account: Account, category: str, day: date) -> list[tuple[str, str]]:
        now = (self._fixed_now or datetime.now(ZONE)).astimezone(ZONE)
        if day > now.date() + HORIZON:
            return []
        query = "SELECT time, technician FROM booking WHERE tenant = ? AND date = ? AND status = 'booked'"
        taken = {tuple(row) for row in records.execute(query, (account.tenant, day.isoformat()))}
        query = """SELECT name, starts, ends FROM technician JOIN working_hours ON technician = name
                   WHERE category = ? AND weekday = ? ORDER BY name"""
        free = []
        for name, starts, ends in records.execute(query, (category, day.isoweekday())):
            start, end = (datetime.combine(day, time.fromisoformat(clock), ZONE) for clock in (starts, ends))
            while start + VISIT <= end:
                if start >= now + NOTICE and (f"{start:%H:%M}", name) not in taken:
                    free.append((f"{start:%H:%M}", name))
                start += VISIT
        return free

    def book(self, account: Account, key: str, visit: Visit) -> dict[str, Any]:
        with self._records() as records:
            made = "SELECT id, code FROM booking WHERE tenant = ? AND owner = ? AND request_key = ?"
            if booking := records.execute(made, (*account, key)).fetchone():
                return dict(booking)
            query = "SELECT 1 FROM customer WHERE tenant = ? AND owner = ? AND id = ?"
            if not records.execute(query, (*account, visit.customer_id)).fetchone():
                raise Declined("There is no such customer")
            if (visit.start, visit.technician) not in self._free(records, account, visit.category, visit.day):
                raise Declined("That slot is taken")
            (count,) = records.execute("SELECT coalesce(max(rowid), 0) + 1 FROM booking").fetchone()
            row = (uuid4().hex, f"TASK-{count:04}", *account, key, *map(str, visit), "booked")
            records.execute(f"INSERT INTO booking VALUES ({', '.join('?' * len(row))})", row)
            return dict(records.execute(made, (*account, key)).fetchone())

    def cancel(self, account: Account, booking_id: str) -> None:
        with self._records() as records:
            query = "UPDATE booking SET status = 'cancelled' WHERE tenant = ? AND owner = ? AND id = ?"
            if not records.execute(query, (*account, booking_id)).rowcount:
                raise Declined("There is no such booking")
