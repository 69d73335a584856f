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

    @property
    def _now(self) -> datetime:
        return (self._fixed_now or datetime.now(ZONE)).astimezone(ZONE)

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
                       AND id NOT IN (SELECT customer_id FROM booking UNION SELECT customer_id FROM complaint)"""
            records.execute(query, (*account, customer_id))

    def openings(self, account: Account, category: str, day: date) -> list[dict[str, str]]:
        with self._records() as records:
            first_free = dict(reversed(self._free(records, account, category, day)))
        return [{"time": start, "technician": technician} for start, technician in sorted(first_free.items())]

    def _free(self, records: sqlite3.Connection, account: Account, category: str, day: date) -> list[tuple[str, str]]:
        now = self._now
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
            _require_customer(records, account, visit.customer_id)
            if (visit.start, visit.technician) not in self._free(records, account, visit.category, visit.day):
                raise Declined("That slot is taken")
            (count,) = records.execute("SELECT coalesce(max(rowid), 0) + 1 FROM booking").fetchone()
            row = (uuid4().hex, f"TASK-{count:04}", *account, key, *map(str, visit), "booked")
            records.execute(f"INSERT INTO booking VALUES ({', '.join('?' * len(row))})", row)
            return dict(records.execute(made, (*account, key)).fetchone())

    def bookings(self, account: Account, customer_id: str) -> list[dict[str, Any]]:
        with self._records() as records:
            query = "SELECT * FROM booking WHERE tenant = ? AND owner = ? AND customer_id = ? ORDER BY date, time"
            return [self._with_status(row) for row in records.execute(query, (*account, customer_id))]

    def _with_status(self, booking: sqlite3.Row) -> dict[str, Any]:
        start = datetime.fromisoformat(f"{booking['date']}T{booking['time']}").replace(tzinfo=ZONE)
        is_past = booking["status"] == "booked" and start <= self._now
        return dict(booking) | ({"status": "past"} if is_past else {})

    def _booking(self, records: sqlite3.Connection, account: Account, booking_id: str) -> dict[str, Any]:
        query = "SELECT * FROM booking WHERE tenant = ? AND owner = ? AND id = ?"
        if not (booking := records.execute(query, (*account, booking_id)).fetchone()):
            raise Declined("There is no such booking")
        return self._with_status(booking)

    def move(self, account: Account, key: str, booking_id: str, day: date, start: str, technician: str) -> None:
        with self._records() as records:
            booking = self._booking(records, account, booking_id)
            query = "INSERT INTO move VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
            if not records.execute(query, (*account, key, booking_id)).rowcount:
                return
            if booking["status"] != "booked":
                raise Declined("That visit is no longer ahead")
            if (start, technician) not in self._free(records, account, booking["category"], day):
                raise Declined("That slot is taken")
            query = "UPDATE booking SET date = ?, time = ?, technician = ? WHERE id = ?"
            records.execute(query, (day.isoformat(), start, technician, booking_id))

    def cancel(self, account: Account, booking_id: str) -> None:
        with self._records() as records:
            if self._booking(records, account, booking_id)["status"] == "past":
                raise Declined("That visit is no longer ahead")
            records.execute("UPDATE booking SET status = 'cancelled' WHERE id = ?", (booking_id,))

    def complain(
        self, account: Account, key: str, customer_id: str, booking_id: str | None, subject: str, details: str
    ) -> str:
        with self._records() as records:
            _require_customer(records, account, customer_id)
            if booking_id is not None:
                self._booking(records, account, booking_id)
            values = (*account, key, customer_id, booking_id, subject, details)
            records.execute("INSERT INTO complaint VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", values)
            query = "SELECT number FROM complaint WHERE tenant = ? AND owner = ? AND request_key = ?"
            (number,) = records.execute(query, (*account, key)).fetchone()
            return f"CASE-{number:04}"


def _require_customer(records: sqlite3.Connection, account: Account, customer_id: str) -> None:
    query = "SELECT 1 FROM customer WHERE tenant = ? AND owner = ? AND id = ?"
    if not records.execute(query, (*account, customer_id)).fetchone():
        raise Declined("There is no such customer")
