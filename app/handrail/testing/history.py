"""What happened in a stored session, turn by turn."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from uuid import UUID

from sqlalchemy import Connection, select

from handrail.dialogue.conversation import Conversation, ToolCall
from handrail.dialogue.engine import advance
from handrail.dialogue.events import Effect, Input, Judged, Message, Outcome, Perform
from handrail.dialogue.scene import Catalog
from handrail.errors import SetupError
from handrail.storage import tables
from handrail.storage.database import Database
from handrail.storage.sessions import describe_session, read_turns
from handrail.testing.onlooker import WHERE_TO_LOOK
from handrail.turns.inspection import Inspector
from handrail.turns.messages import TurnReply
from handrail.turns.snapshots import restore


@dataclass
class Exchange:
    text: str
    message: Message
    reply: TurnReply | None = None
    """None if the turn was cut short."""
    calls: list[tuple[ToolCall, Outcome]] = field(default_factory=list)
    verdicts: list[Judged] = field(default_factory=list)


async def read_exchanges(database: Database, catalog: Catalog, sessions: Iterable[UUID]) -> list[Exchange]:
    return [each for session_id in sessions for each in await _replay(database, catalog, session_id)]


async def _replay(database: Database, catalog: Catalog, session_id: UUID) -> list[Exchange]:
    """The engine's inputs do not name the calls that they answer, so it is run again."""
    session = await database.run(_read_session, session_id)
    if session.current_intent not in (None, *catalog.project.graphs):
        fault = f"This session used `{session.current_intent}`, which is not among these graphs."
        raise SetupError(f"{fault} Give --graphs the folder that was served.")
    if described := await database.run(describe_session, session_id, session.tenant_id, None):
        # For the graph versions that it brings into the catalog.
        await restore(described[1], catalog, database)
    rows = await database.run(read_turns, session_id)
    inputs = iter(await Inspector(database, catalog).inputs(session_id))
    exchanges: list[Exchange] = []
    conversation, effect = Conversation(), None
    for row in rows:
        for given in islice(inputs, len(row["inputs"])):
            _add(exchanges, row["message"], given, effect)
            conversation, effect, _ = advance(catalog, conversation, given)
        if row["reply"]:
            exchanges[-1].reply = TurnReply.model_validate_json(row["reply"])
    return exchanges


def _add(exchanges: list[Exchange], text: str, given: Input, answered: Effect | None) -> None:
    if isinstance(given, Message):
        exchanges.append(Exchange(text, given))
    elif isinstance(given, Judged):
        exchanges[-1].verdicts.append(given)
    elif isinstance(answered, Perform):
        exchanges[-1].calls.append((answered.call, given))


def _read_session(connection: Connection, session_id: UUID) -> Any:
    if not (row := connection.execute(select(tables.session).where(tables.session.c.id == session_id)).first()):
        raise SetupError(f"There is no session {session_id} in this database. {WHERE_TO_LOOK}")
    return row


def sessions_up_to(connection: Connection, session_id: UUID) -> list[UUID]:
    """The same caller's earlier sessions in its chat, and then this one."""
    row, column = _read_session(connection, session_id), tables.session.c
    query = select(column.id).where(
        column.chat_session_id == row.chat_session_id,
        column.tenant_id == row.tenant_id,
        column.user_id == row.user_id,
        column.created_ts < row.created_ts,
    )
    return [*(connection.scalars(query.order_by(column.created_ts)) if row.chat_session_id else ()), session_id]
