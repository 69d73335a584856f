"""Reading what a summary is made from, and storing it without disturbing the turns that go on meanwhile."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy import Connection, exists, insert, literal_column, select, update

from handrail.storage import tables
from handrail.storage.dialects import SecondsFromNow

_session, _summary, _turn = tables.session.c, tables.summary.c, tables.turn.c


@dataclass(frozen=True, slots=True)
class History:
    tenant: str
    summary: str
    """The one before."""
    exchanges: list[tuple[str | None, str | None]]
    """The messages since, and the replies as they were sent."""


def read_history(connection: Connection, session_id: UUID, turn: int) -> History | None:
    tenant = connection.scalar(select(_session.tenant_id).where(_session.id == session_id))
    earlier = select(_summary.summary_text, _summary.message_count).where(
        _summary.session_id == session_id, _summary.message_count < turn
    )
    summary, since = connection.execute(earlier.order_by(_summary.message_count.desc()).limit(1)).first() or ("", 0)
    latest = select(_turn.message, _turn.reply).where(
        _turn.session_id == session_id, _turn.turn.between(since + 1, turn)
    )
    exchanges = [(row.message, row.reply) for row in connection.execute(latest.order_by(_turn.version))]
    return History(tenant, summary, exchanges) if tenant else None


def store_summary(connection: Connection, session_id: UUID, turn: int, text: str) -> None:
    own = _summary.session_id == session_id
    connection.execute(update(tables.summary).where(own, _summary.message_count == turn).values(summary_text=text))
    is_latest = ~exists().where(own, _summary.message_count > turn)
    connection.execute(
        update(tables.session).where(_session.id == session_id, is_latest).values(conversation_summary=text)
    )


def record_usage(connection: Connection, session_id: UUID, turn: int, entries: list[dict[str, Any]]) -> None:
    """The version stays as it is, so that no turn has to start again for this."""
    tokens = sum(entry["prompt_tokens"] + entry["completion_tokens"] for entry in entries)
    total = _session.total_model_tokens + tokens
    connection.execute(update(tables.session).where(_session.id == session_id).values(total_model_tokens=total))
    adding = insert(tables.agent_log).values(
        session_id=session_id, turn=turn, created_ts=SecondsFromNow(literal_column("0"))
    )
    connection.execute(adding, entries)
