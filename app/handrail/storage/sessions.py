"""Reading sessions. Every query starts out limited to its caller."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from sqlalchemy import Connection, Text, bindparam, cast, literal, literal_column, select, true

from handrail.storage import tables
from handrail.storage.dialects import JsonRows, SecondsFromNow

_session, _state, _turn = tables.session.c, tables.state.c, tables.turn.c


@dataclass(slots=True)
class StoredSession:
    version: int
    context: str
    variables: list[tuple[int, str, Any]]
    """Run, name and value."""
    is_claimed: bool
    idle_seconds: float
    agent_calls: int
    mcp_calls: int
    model_tokens: int
    summary: str | None


@dataclass(slots=True)
class StoredRequest:
    digest: str
    part: int
    reply: str | None


_OWNED = (_session.id == bindparam("id")) & (_session.tenant_id == bindparam("tenant"))
_VARIABLES = (
    select(JsonRows(_state.run, _state.key, _state.value))
    .where(_state.session_id == _session.id, _state.value.is_not(None))
    .scalar_subquery()
)
_COLUMNS = (
    _session.version,
    cast(_session.session_context, Text),
    _VARIABLES,
    _session.claimed_until,
    _session.updated_ts,
    SecondsFromNow(literal_column("0")),
    _session.total_agent_calls,
    _session.total_mcp_calls,
    _session.total_model_tokens,
    _session.conversation_summary,
)
_LOAD = select(*_COLUMNS).where(_OWNED, _session.user_id == bindparam("user"))
_REQUEST = (
    select(_turn.request_digest, _turn.request_part, _turn.reply)
    .where(_turn.request_key == bindparam("key"))
    .order_by(_turn.request_part.desc())
    .limit(literal_column("1"))
    .subquery()
)
_LOAD_WITH_REQUEST = select(*_COLUMNS, _REQUEST).select_from(
    select(literal(1))
    .subquery()
    .outerjoin(tables.session, _OWNED & (_session.user_id == bindparam("user")))
    .outerjoin(_REQUEST, true())
)


def load_session(
    connection: Connection, session_id: UUID, tenant: str, user: str, request_key: UUID | None
) -> tuple[StoredSession | None, StoredRequest | None]:
    """The session, and what is known of an earlier request under the same key, in one statement."""
    parameters = {"id": session_id, "tenant": tenant, "user": user, "key": request_key}
    row: Any = connection.execute(_LOAD_WITH_REQUEST if request_key else _LOAD, parameters).first()
    if row is None:
        return None, None
    request = StoredRequest(*row[-3:]) if request_key and row[-3] else None
    return _stored(*row[: len(_COLUMNS)]) if row[0] is not None else None, request


def _stored(
    version: int,
    context: str,
    variables: str | None,
    claim: datetime | None,
    updated: datetime,
    now: datetime,
    *totals: Any,
) -> StoredSession:
    is_claimed = claim is not None and claim > now
    idle = (now - updated).total_seconds()
    return StoredSession(version, context, msgspec.json.decode(variables or "[]"), is_claimed, idle, *totals)


def latest_context(connection: Connection, chat_session_id: UUID, tenant: str, user: str) -> str | None:
    """That of the caller's last session in a chat."""
    query = select(cast(_session.session_context, Text)).where(
        _session.chat_session_id == chat_session_id, _session.tenant_id == tenant, _session.user_id == user
    )
    return connection.scalar(query.order_by(_session.updated_ts.desc()).limit(1))


def describe_session(
    connection: Connection, session_id: UUID, tenant: str, user: str | None
) -> tuple[dict[str, Any], StoredSession] | None:
    """A session's row and its conversation. Without a user, any of the tenant's."""
    named = [column for column in tables.session.c if column is not _session.session_context]
    query = select(*(column.label(f"_{index}") for index, column in enumerate(_COLUMNS)), *named).where(_OWNED)
    query = query if user is None else query.where(_session.user_id == user)
    row = connection.execute(query, {"id": session_id, "tenant": tenant}).first()
    if row is None:
        return None
    return {column.name: row._mapping[column] for column in named}, _stored(*row[: len(_COLUMNS)])


def read_logs(connection: Connection, session_id: UUID) -> list[dict[str, Any]]:
    log = tables.agent_log
    return [
        dict(row)
        for row in connection.execute(select(log).where(log.c.session_id == session_id).order_by(log.c.id)).mappings()
    ]


def read_turns(connection: Connection, session_id: UUID) -> list[dict[str, Any]]:
    query = select(tables.turn).where(_turn.session_id == session_id).order_by(_turn.version)
    return [dict(row) for row in connection.execute(query).mappings()]


def ping(connection: Connection) -> None:
    connection.execute(select(1))
