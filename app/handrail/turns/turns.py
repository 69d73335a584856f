"""Taking a turn: wait for the session, load it, have the orchestrator answer, and commit before replying."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any
from uuid import UUID, uuid4, uuid5

from handrail.agents.authenticator import Caller
from handrail.agents.orchestrator import Incoming, Orchestrator
from handrail.dialogue.conversation import Conversation, Moment
from handrail.dialogue.scene import Catalog
from handrail.dialogue.variables import digest
from handrail.errors import BadRequest, NotFound, SessionBusy, SessionEnded
from handrail.graphs.document import suggest
from handrail.storage.database import Database
from handrail.storage.sessions import StoredRequest, StoredSession, latest_context, load_session
from handrail.turns.journal import Envelope, Overtaken, Timing, TurnJournal
from handrail.turns.messages import TurnReply, TurnRequest, reply_for
from handrail.turns.queue import Queue, Ticket
from handrail.turns.snapshots import memory_in, restore

_POLL_SECONDS = 0.05
_REQUEST_KEYS = UUID("6f0d5b0e-62c1-4c57-9c0b-0f3f6f1a7a21")


class Turns:
    def __init__(
        self,
        database: Database,
        catalog: Catalog,
        orchestrator: Orchestrator,
        now: datetime | None,
        after_turn: Callable[[UUID, Conversation], None] = lambda *_: None,
    ) -> None:
        self._database, self._catalog, self.orchestrator, self._now = database, catalog, orchestrator, now
        self._queue, self._after_turn = Queue(), after_turn
        self.timing = Timing()

    async def take(
        self,
        caller: Caller,
        request: TurnRequest,
        idempotency_key: str | None = None,
        on_status: Callable[[str], None] = lambda line: None,
    ) -> TurnReply:
        self._check_intent(caller, request.intent)
        envelope = _envelope(caller, request, idempotency_key)
        deadline = asyncio.get_running_loop().time() + self.timing.patience
        with self._queue.join((caller.tenant, caller.sub, envelope.session_id)) as ticket:
            await self._wait_in_line(envelope, ticket, deadline)
            try:
                while not (reply := await self._attempt(envelope, ticket, on_status)):
                    if asyncio.get_running_loop().time() > deadline:
                        raise self._busy()
                return reply
            finally:
                ticket.line.lock.release()

    def _check_intent(self, caller: Caller, intent: str | None) -> None:
        graphs = self._catalog.project.startable
        if intent and intent in graphs:
            caller.require(graphs[intent])
        elif intent:
            allowed = [name for name, graph in graphs.items() if caller.may_use(graph)]
            raise BadRequest(f"There is no intent `{intent}`. {suggest(intent, allowed, 'GET /intents lists them.')}")

    async def _wait_in_line(self, envelope: Envelope, ticket: Ticket, deadline: float) -> None:
        if len(ticket.line.tickets) == 1:
            await ticket.line.lock.acquire()
            return
        # The place in line is taken before looking, so that a slow look cannot change the order.
        entering = asyncio.ensure_future(ticket.line.lock.acquire())
        try:
            async with asyncio.timeout_at(deadline):
                stored, _ = await self._load(envelope)
                ticket.learn((await self._conversation(stored)).turn)
                await entering
        except BaseException as error:
            if not entering.cancel() and not entering.cancelled():
                ticket.line.lock.release()
            if isinstance(error, TimeoutError):
                raise self._busy() from None
            raise

    async def _load(self, envelope: Envelope) -> tuple[StoredSession | None, StoredRequest | None]:
        if not envelope.request.session_id and not envelope.key:
            return None, None
        caller = envelope.caller
        return await self._database.run(load_session, envelope.session_id, caller.tenant, caller.sub, envelope.key)

    async def _conversation(self, stored: StoredSession | None) -> Conversation:
        return await restore(stored, self._catalog, self._database) if stored else Conversation()

    async def _attempt(self, envelope: Envelope, ticket: Ticket, on_status: Callable[[str], None]) -> TurnReply | None:
        """None if another process has the session, or got there first."""
        request = envelope.request
        stored, earlier = await self._load(envelope)
        if earlier and earlier.digest not in (envelope.digest, envelope.blind_digest):
            raise BadRequest("This Idempotency-Key was used for another request. Use a new key for each message.")
        if earlier and earlier.reply:
            return TurnReply.model_validate_json(earlier.reply)
        if request.session_id and not stored:
            raise NotFound("There is no such session. Leave out session_id to begin a new one.")
        conversation = await self._conversation(stored)
        reply_to = ticket.learn(conversation.turn) if request.reply_to is None else request.reply_to
        if stored and stored.is_claimed:
            await asyncio.sleep(_POLL_SECONDS)
            return None
        if conversation.end_reason:
            raise SessionEnded(
                f"This session has ended ({conversation.end_reason}). Leave out session_id to begin a new one."
            )
        if reply_to > conversation.turn:
            raise BadRequest(f"reply_to is {reply_to}, but the last turn was {conversation.turn}.")

        status_lines: list[str] = []

        def tell_status(line: str) -> None:
            if line not in status_lines:
                status_lines.append(line)
                on_status(line)

        moment = self._moment(envelope.caller, stored)
        incoming = Incoming(
            request.message,
            envelope.caller,
            moment,
            reply_to,
            tell_status,
            request.intent,
            request.timezone,
            stored.summary if stored else None,
            {} if stored else await self._memory(envelope),
        )
        journal = TurnJournal(
            self._database,
            self._catalog,
            envelope,
            stored,
            conversation,
            earlier.part + 1 if earlier else 0,
            self.timing,
        )
        try:
            conversation, said = await self.orchestrator.converse(conversation, incoming, journal)
            reply = reply_for(envelope.session_id, conversation, said.text, status_lines)
            await journal.finish(conversation, reply.model_dump_json())
        except Overtaken:
            return None
        finally:
            journal.close()
        ticket.answered(conversation.turn)
        self._after_turn(envelope.session_id, conversation)
        return reply

    async def _memory(self, envelope: Envelope) -> dict[str, Any]:
        chat, caller = envelope.request.chat_session_id, envelope.caller
        if not chat or not self._catalog.project.remembers:
            return {}
        return memory_in(await self._database.run(latest_context, chat, caller.tenant, caller.sub))

    def _busy(self) -> SessionBusy:
        seconds = self.timing.patience
        return SessionBusy(f"An earlier message has held this session for {seconds:g} seconds. Send this one again.")

    def _moment(self, caller: Caller, stored: StoredSession | None) -> Moment:
        is_idle = stored is not None and stored.idle_seconds > self.timing.idle
        return Moment(self._now or datetime.now(UTC), caller.claims, tuple(caller.permissions), is_idle)


def _envelope(caller: Caller, request: TurnRequest, idempotency_key: str | None) -> Envelope:
    if not idempotency_key:
        return Envelope(request, caller, request.session_id or uuid4(), None, None, None)
    key = uuid5(_REQUEST_KEYS, repr((caller.tenant, caller.sub, idempotency_key)))
    # A first message's key names its session, so a retry finds that session even if the reply was never stored.
    session_id = request.session_id or uuid5(key, "session")
    body = request.model_dump(exclude_none=True)
    return Envelope(request, caller, session_id, key, digest(body), digest(body | {"message": None}))
