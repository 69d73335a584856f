"""Adds a model's account of a conversation to its summary, after the reply has gone."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from uuid import UUID

from handrail.agents.consulting import consult
from handrail.agents.log import AgentLog
from handrail.agents.summaries import is_summary_due, summary_by_model
from handrail.dialogue.conversation import Conversation
from handrail.dialogue.scene import Catalog
from handrail.llm.gateway import Gateway
from handrail.storage.database import Database
from handrail.storage.summaries import read_history, record_usage, store_summary

process_log = logging.getLogger(__name__)

_MOST_AT_ONCE = 64
"""Beyond this the model is not keeping up, and the summary from state stands."""
_LAST_LOG_NUMBERS = 0xFFFFFF
"""Turns number a session's log entries from 0 up, so these take theirs from the other end."""


@asynccontextmanager
async def summarising(
    database: Database, catalog: Catalog, gateway: Gateway
) -> AsyncIterator[Callable[[UUID, Conversation], None]]:
    """Gives what to call after each turn. Summaries in hand are finished before it closes."""
    in_hand: set[asyncio.Task[None]] = set()

    async def summarise(session_id: UUID, conversation: Conversation) -> None:
        turn, log = conversation.turn, AgentLog()
        if not (history := await database.run(read_history, session_id, turn)):
            return
        exchanges = [(message, reply and json.loads(reply)["response"]) for message, reply in history.exchanges]
        models = consult(gateway, history.tenant, log)
        text = await summary_by_model(catalog, conversation, history.summary, exchanges, models)
        # Two numbers a turn: one for the role's model, and one for the fallback.
        last = (session_id.int | _LAST_LOG_NUMBERS) - 2 * turn
        entries = [entry | {"id": UUID(int=number)} for number, entry in enumerate(log.entries, last)]
        await database.run(record_usage, session_id, turn, entries)
        if text:
            await database.run(store_summary, session_id, turn, text)

    def finished(task: asyncio.Task[None]) -> None:
        in_hand.discard(task)
        if not task.cancelled() and (error := task.exception()):
            process_log.warning("A summary was not stored (%s). The one from state stands.", type(error).__name__)

    def after_turn(session_id: UUID, conversation: Conversation) -> None:
        if "orchestrator" in gateway.config.roles and is_summary_due(conversation) and len(in_hand) < _MOST_AT_ONCE:
            in_hand.add(task := asyncio.create_task(summarise(session_id, conversation)))
            task.add_done_callback(finished)

    try:
        yield after_turn
    finally:
        await asyncio.gather(*in_hand, return_exceptions=True)
