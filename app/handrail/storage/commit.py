"""Writing a turn: the session's row and everything that belongs with it, together or not at all."""

from dataclasses import dataclass
from functools import cache
from typing import Any
from uuid import UUID

from sqlalchemy import (
    Connection,
    Executable,
    Float,
    Table,
    Text,
    Uuid,
    bindparam,
    cast,
    exc,
    func,
    insert,
    literal_column,
    or_,
    select,
    true,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite

from handrail.storage import tables
from handrail.storage.dialects import SecondsFromNow, is_duplicate, json_text

Row = dict[str, Any]
_session = tables.session.c
_NOW = SecondsFromNow(literal_column("0"))
_CLAIM_END = SecondsFromNow(bindparam("claim_seconds", type_=Float))
_FIXED = ("id", "session_number", "chat_session_id", "tenant_id", "user_id")
_CHANGING = (
    *("current_intent", "current_node", "status", "end_reason", "session_context", "version"),
    *("total_agent_calls", "total_mcp_calls"),
)
_STAMPS = ("created_ts", "updated_ts")


@dataclass(slots=True)
class Commit:
    session: Row
    """Version 1 makes the session. Any other must follow the stored one."""
    rows: dict[Table, list[Row]]
    turn_id: UUID
    claim_seconds: float | None
    """How long to keep others out. None frees the session."""
    model_tokens: int = 0
    summary: str | None = None


def commit(connection: Connection, change: Commit) -> bool:
    """False, with nothing written, if another turn came first."""
    is_new, rows = change.session["version"] == 1, {table: rows for table, rows in change.rows.items() if rows}
    parameters = {f"new_{name}": value for name, value in change.session.items()}
    parameters |= {"turn_id": change.turn_id, "model_tokens": change.model_tokens, "summary": change.summary}
    if keeps_claim := change.claim_seconds is not None:
        parameters["claim_seconds"] = change.claim_seconds
    try:
        if connection.dialect.name == "postgresql":
            parameters |= {f"{table.name}_rows": json_text(listed) for table, listed in rows.items()}
            return bool(connection.scalar(_one_statement(is_new, keeps_claim, tuple(rows)), parameters))
        if connection.scalar(_session_statement(is_new, keeps_claim), parameters) is None:
            return False
        for table, listed in rows.items():
            empty = {column.name: None for column in table.c if column.name not in _STAMPS}
            connection.execute(_sqlite_insert(table), [empty | row for row in listed])
    except exc.IntegrityError as error:
        if not is_duplicate(error):
            raise
        # Two requests under one idempotency key. The loser finds the winner's when it loads again.
        connection.rollback()
        return False
    return True


@cache
def _session_statement(is_new: bool, keeps_claim: bool) -> Any:
    def given(name: str) -> Any:
        return bindparam(f"new_{name}", type_=_session[name].type)

    turn_id, tokens = (
        bindparam("turn_id", type_=Uuid),
        bindparam("model_tokens", type_=_session.total_model_tokens.type),
    )
    summary = bindparam("summary", type_=Text)
    values = {name: given(name) for name in _CHANGING} | {"updated_ts": _NOW}
    values |= {"claimed_by": turn_id if keeps_claim else None, "claimed_until": _CLAIM_END if keeps_claim else None}
    if is_new:
        values |= {name: given(name) for name in _FIXED}
        values |= {"created_ts": _NOW, "total_model_tokens": tokens, "conversation_summary": summary}
        return insert(tables.session).values(values).returning(_session.id)
    values["total_model_tokens"] = _session.total_model_tokens + tokens
    values["conversation_summary"] = func.coalesce(summary, _session.conversation_summary)
    is_free = or_(_session.claimed_by.is_(None), _session.claimed_by == turn_id, _session.claimed_until <= _NOW)
    follows = _session.version == given("version") - literal_column("1")
    return (
        update(tables.session).where(_session.id == given("id"), follows, is_free).values(values).returning(_session.id)
    )


def _rewriting(statement: postgresql.Insert | sqlite.Insert, table: Table) -> Any:
    if not (key := tables.REWRITTEN_BY.get(table)):
        return statement
    names = [
        column.name for column in table.c if column.name not in (*key, "id") and not column.name.startswith("late_")
    ]
    return statement.on_conflict_do_update(index_elements=key, set_={name: statement.excluded[name] for name in names})


@cache
def _sqlite_insert(table: Table) -> Any:
    return _rewriting(sqlite.insert(table).values({name: _NOW for name in _STAMPS if name in table.c}), table)


@cache
def _one_statement(is_new: bool, keeps_claim: bool, written: tuple[Table, ...]) -> Executable:
    """Every insert joins the session's update, so none happens if that matched no row."""
    won = _session_statement(is_new, keeps_claim).cte("won")
    statement = select(func.count()).select_from(won)
    for table in written:
        as_json = cast(bindparam(f"{table.name}_rows", type_=Text), postgresql.JSON)
        rows = func.json_populate_recordset(literal_column(f"NULL::{table.name}"), as_json).table_valued(
            *table.c.keys()
        )
        columns = [_NOW if name in _STAMPS else rows.c[name] for name in table.c.keys()]  # noqa: SIM118
        source = select(*columns).select_from(rows.join(won, true()))
        adding = _rewriting(postgresql.insert(table).from_select(table.c.keys(), source), table)
        statement = statement.add_cte(adding.cte(f"into_{table.name}"))
    return statement


def renew_claim(connection: Connection, session_id: UUID, turn_id: UUID, seconds: float) -> None:
    held = (_session.id == session_id) & (_session.claimed_by == turn_id)
    connection.execute(update(tables.session).where(held).values(claimed_until=_CLAIM_END), {"claim_seconds": seconds})


def record_late_result(connection: Connection, row: Row) -> None:
    """The session has gone on without this result, so it stands beside what the session decided."""
    ledger = tables.ledger.c
    place = (ledger.session_id == row["session_id"]) & (ledger.number == row["number"])
    connection.execute(update(tables.ledger).where(place).values(late_status=row["status"], late_result=row["result"]))
