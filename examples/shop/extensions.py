"""The shop's tools, as Python functions. Each sees only the caller's own orders."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from handrail import Caller, Declined, IdempotencyKey, tool

HERE = Path(__file__).parent
Reason = Literal["damaged", "wrong size", "unwanted"]


class Item(BaseModel):
    line: int
    name: str


class Items(BaseModel):
    items: list[Item]


class Quote(BaseModel):
    amount: float


class Opened(BaseModel):
    number: int


@contextmanager
def _records() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(HERE / "shop.db")) as records, records:
        records.executescript((HERE / "records.sql").read_text(encoding="utf-8"))
        records.execute("PRAGMA foreign_keys = ON")
        records.execute("BEGIN IMMEDIATE")
        yield records


def _unreturned(records: sqlite3.Connection, caller: Caller, order: str) -> list[Item]:
    query = "SELECT id, name, parcel FROM line WHERE customer = ? AND order_number = ? ORDER BY id"
    if not (lines := records.execute(query, (caller.sub, order)).fetchall()):
        raise Declined("no such order")
    return [Item(line=line, name=name) for line, name, parcel in lines if parcel is None]


def _refund_pence(records: sqlite3.Connection, caller: Caller, line: int, reason: Reason) -> int:
    query = "SELECT pence FROM line WHERE customer = ? AND id = ?"
    if not (found := records.execute(query, (caller.sub, line)).fetchone()):
        raise Declined("no such item")
    pence: int = found[0]
    return pence - pence // 10 if reason == "unwanted" else pence


@tool
def returnable_items(order: str, caller: Caller) -> Items:
    with _records() as records:
        return Items(items=_unreturned(records, caller, order))


@tool
def refund_quote(line: int, reason: Reason, caller: Caller) -> Quote:
    with _records() as records:
        return Quote(amount=_refund_pence(records, caller, line, reason) / 100)


@tool
def return_open(order: str, posted: date, postage: float, caller: Caller, key: IdempotencyKey) -> Opened:
    with _records() as records:
        _unreturned(records, caller, order)
        values = (key, caller.sub, order, posted.isoformat(), round(postage * 100))
        records.execute("INSERT INTO parcel VALUES (NULL, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", values)
        return Opened(number=records.execute("SELECT number FROM parcel WHERE request_key = ?", (key,)).fetchone()[0])


@tool
def return_withdraw(number: int, caller: Caller) -> None:
    with _records() as records:
        records.execute("DELETE FROM parcel WHERE customer = ? AND number = ?", (caller.sub, number))


# These two need no key: each leaves a line in one state, however often it is sent.
@tool
def return_add_item(number: int, line: int, reason: Reason, caller: Caller) -> None:
    with _records() as records:
        query = """UPDATE line SET parcel = :number, reason = :reason, refund_pence = :refund
                   WHERE id = :line AND coalesce(parcel, :number) = :number
                   AND order_number = (SELECT order_number FROM parcel WHERE number = :number)"""
        refund = _refund_pence(records, caller, line, reason)
        if not records.execute(query, {"number": number, "line": line, "reason": reason, "refund": refund}).rowcount:
            raise Declined("already returned, or from another order")


@tool
def return_remove_item(number: int, line: int, caller: Caller) -> None:
    with _records() as records:
        query = """UPDATE line SET parcel = NULL, reason = NULL, refund_pence = NULL
                   WHERE customer = ? AND parcel = ? AND id = ?"""
        records.execute(query, (caller.sub, number, line))
