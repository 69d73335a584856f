"""One turn's commits: the claim, the write ledger, and the reply."""

import asyncio
import logging
import time
from base64 import b32encode
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any
from uuid import UUID, uuid4

from handrail.agents.authenticator import Caller
from handrail.agents.log import AgentLog
from handrail.agents.summaries import is_summary_due, summary_from_state
from handrail.dialogue.conversation import Conversation, ToolCall
from handrail.dialogue.events import Input
from handrail.dialogue.scene import Catalog
from handrail.errors import DatabaseDown
from handrail.storage import tables
from handrail.storage.commit import Commit, Row, commit, record_late_result, renew_claim
from handrail.storage.database import Database
from handrail.storage.sessions import StoredSession
from handrail.tools.results import ToolResult
from handrail.turns.messages import TurnRequest
from handrail.turns.snapshots import changed_state, context_of

process_log = logging.getLogger(__name__)

_LOG_NUMBER_BITS = 24
_RETRY_SECONDS = 0.25


class Overtaken(Exception):
    """Another turn committed first. This one starts again from what that one left."""


@dataclass(frozen=True, slots=True)
class Timing:
    """In seconds."""

    claim: float = 6
    """How long a claim outlives the process that held it."""
    patience: float = 30
    """How long a message waits for its session, and a write's result for the database."""
    idle: float = 600
    """After this long without a message, look-ups run again."""


@dataclass(frozen=True, slots=True)
class Envelope:
    """A request, with whose it is and where it goes."""

    request: TurnRequest
    caller: Caller
    session_id: UUID
    key: UUID | None
    digest: str | None
    blind_digest: str | None
    """Of all but the message. A short secret could be found from a digest that covered it."""


class TurnJournal:
    def __init__(
        self,
        database: Database,
        catalog: Catalog,
        envelope: Envelope,
        stored: StoredSession | None,
        conversation: Conversation,
        request_part: int,
        timing: Timing,
    ) -> None:
        self.log = AgentLog()
        self.inputs: list[Input] = []
        self._database, self._catalog, self._envelope = database, catalog, envelope
        self._committed, self._request_part, self._timing = conversation, request_part, timing
        self._turn, self._turn_id = conversation.turn + 1, uuid4()
        self._version, self._agent_calls, self._mcp_calls = (
            (stored.version, stored.agent_calls, stored.mcp_calls) if stored else (0, 0, 0)
        )
        self._message: str | None = envelope.request.message
        self._ledger: dict[int, Row] = {}
        self._results: list[Row] = []
        self._renewing: asyncio.Task[None] | None = None
        if (lost := conversation.pending) and lost.number and not lost.parked:
            self._ledger[lost.number] = self._ledger_row(lost, "unknown")

    def conceal(self, text: str) -> None:
        self._message, self._envelope = text, replace(self._envelope, digest=self._envelope.blind_digest)

    async def before_call(self, conversation: Conversation, call: ToolCall) -> str | None:
        self._mcp_calls += 1
        if call.number:
            self._ledger[call.number] = self._ledger_row(call, "pending")
        if self._ledger:
            await self._commit(conversation, None)
            self._renewing = self._renewing or asyncio.create_task(self._keep_claim())
        return self._key(call) if call.number else None

    def after_call(self, call: ToolCall, result: ToolResult) -> None:
        if call.number:
            # A resend that never left says nothing about the send before it.
            status = "unknown" if call.unanswered and result.status in ("not_sent", "refused") else result.status
            self._ledger[call.number] = row = self._ledger_row(call, status, result.value)
            self._results.append(row)

    async def finish(self, conversation: Conversation, reply: str) -> None:
        await self._commit(conversation, reply)

    def close(self) -> None:
        if self._renewing:
            self._renewing.cancel()

    async def _keep_claim(self) -> None:
        while True:
            await asyncio.sleep(self._timing.claim / 4)
            with suppress(DatabaseDown):
                await self._database.run(renew_claim, self._envelope.session_id, self._turn_id, self._timing.claim)

    def _key(self, call: ToolCall) -> str:
        return f"{self._envelope.session_id}-{call.number}"

    def _ledger_row(self, call: ToolCall, status: str, result: Any = None) -> Row:
        row = {"session_id": self._envelope.session_id, "number": call.number, "idempotency_key": self._key(call)}
        row |= {"tool": call.tool, "effect": call.effect, "arguments": call.arguments, "undoes": call.undoes or None}
        return row | {"status": status, "result": result}

    async def _commit(self, conversation: Conversation, reply: str | None) -> None:
        session_id = self._envelope.session_id
        summary = summary_from_state(self._catalog, conversation) if reply and is_summary_due(conversation) else None
        rows = {
            tables.state: list(changed_state(session_id, self._committed, conversation, self._catalog)),
            tables.agent_log: self._log_rows(),
            tables.turn: [self._turn_row(reply)],
            tables.ledger: list(self._ledger.values()),
            tables.summary: [self._summary_row(conversation, summary)] if summary else [],
        }
        tokens = sum(
            (entry.get("prompt_tokens") or 0) + (entry.get("completion_tokens") or 0) for entry in self.log.entries
        )
        claim = self._timing.claim if reply is None else None
        if not await self._store(Commit(self._session_row(conversation), rows, self._turn_id, claim, tokens, summary)):
            for row in self._results:
                process_log.warning("The result of write %s came after its claim had lapsed", row["idempotency_key"])
                await self._database.run(record_late_result, row)
            raise Overtaken
        self._version += 1
        self._request_part += 1
        self._agent_calls += len(self.log.entries)
        self._committed, self._message = conversation, None
        for written in (self.inputs, self.log.entries, self._ledger, self._results):
            written.clear()

    async def _store(self, change: Commit) -> bool:
        """A write's result exists only here, so it waits out a short outage and is not given up as unknown."""
        deadline = time.monotonic() + self._timing.patience
        while self._results and time.monotonic() < deadline:
            with suppress(DatabaseDown):
                return await self._database.run(commit, change)
            await asyncio.sleep(_RETRY_SECONDS)
        return await self._database.run(commit, change)

    def _session_row(self, conversation: Conversation) -> Row:
        envelope, run = self._envelope, conversation.latest_run
        row = {
            "id": envelope.session_id,
            "version": self._version + 1,
            "current_intent": conversation.intent,
            "current_node": run and run.place.node,
            "status": _status(conversation),
            "end_reason": conversation.end_reason,
            "session_context": context_of(conversation),
            "total_agent_calls": self._agent_calls + len(self.log.entries),
            "total_mcp_calls": self._mcp_calls,
        }
        if not self._version:
            row["session_number"] = (
                f"ORCH-{datetime.now(UTC):%Y%m%d}-{b32encode(envelope.session_id.bytes[9:]).decode()[:11]}"
            )
            row |= {"tenant_id": envelope.caller.tenant, "user_id": envelope.caller.sub}
            row["chat_session_id"] = envelope.request.chat_session_id
        return row

    def _log_rows(self) -> list[Row]:
        # The session's id with a count at its end: a session's entries sort in order and lie together in the index.
        session_id = self._envelope.session_id
        first = (session_id.int >> _LOG_NUMBER_BITS << _LOG_NUMBER_BITS) + self._agent_calls
        return [
            entry | {"id": UUID(int=number), "session_id": session_id, "turn": self._turn}
            for number, entry in enumerate(self.log.entries, first)
        ]

    def _turn_row(self, reply: str | None) -> Row:
        envelope = self._envelope
        row = {"session_id": envelope.session_id, "version": self._version + 1, "turn": self._turn}
        row |= {"message": self._message, "inputs": self.inputs, "reply": reply}
        if envelope.key:
            row |= {"request_key": envelope.key, "request_part": self._request_part, "request_digest": envelope.digest}
        return row

    def _summary_row(self, conversation: Conversation, text: str) -> Row:
        run = conversation.latest_run
        row = {"id": uuid4(), "session_id": self._envelope.session_id, "summary_text": text}
        row |= {"summary_type": "full" if conversation.end_reason else "incremental"}
        return row | {"up_to_node": run and run.place.node, "message_count": conversation.turn}


def _status(conversation: Conversation) -> str:
    if conversation.end_reason:
        return "completed" if conversation.end_reason == "completed" else "failed"
    return "paused" if conversation.waiting_for_person else "active"
