"""An author's conversation with a project and its real tools."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from handrail.agents.authenticator import Authenticator, Caller
from handrail.assembly import assemble, tool_servers_of
from handrail.dialogue.commands import Command
from handrail.dialogue.conversation import ToolCall
from handrail.dialogue.events import Message
from handrail.settings import Settings
from handrail.testing.history import read_exchanges
from handrail.testing.recording import Recording, record
from handrail.testing.sandbox import Sandbox, throwaway
from handrail.tools.results import ToolResult
from handrail.tools.toolbox import Toolbox, open_toolbox
from handrail.turns.inspection import SessionStatus
from handrail.turns.messages import TurnReply, TurnRequest

Calls = list[tuple[ToolCall, ToolResult]]


class _RecordedTools(Toolbox):
    def __init__(self, real: Toolbox) -> None:
        super().__init__({})
        self._real = real
        self.calls: Calls = []

    async def call(self, call: ToolCall, token: str, key: str | None) -> ToolResult:
        result = await self._real.call(call, token, key)
        self.calls.append((call, result))
        return result


@dataclass(frozen=True)
class Answer:
    reply: TurnReply
    commands: tuple[Command, ...]
    calls: Calls
    status: SessionStatus


@dataclass
class Chat:
    sandbox: Sandbox
    caller: Caller
    tools: _RecordedTools
    id: UUID = field(default_factory=uuid4)
    sessions: list[UUID] = field(default_factory=list)
    current: UUID | None = None
    """None if the next message begins a session."""

    async def say(self, text: str, on_status: Callable[[str], None]) -> Answer:
        services, earlier_calls = self.sandbox.services, len(self.tools.calls)
        request = TurnRequest(message=text, session_id=self.current, chat_session_id=self.id)
        reply = await services.turns.take(self.caller, request, on_status=on_status)
        if reply.session_id not in self.sessions:
            self.sessions.append(reply.session_id)
        self.current = None if reply.conversation_ended else reply.session_id
        *_, message = (each for each in await services.inspector.inputs(reply.session_id) if isinstance(each, Message))
        status = await self.sandbox.status(self.caller, reply.session_id)
        return Answer(reply, message.commands, self.tools.calls[earlier_calls:], status)

    async def as_test(self, name: str) -> Recording:
        services = self.sandbox.services
        exchanges = await read_exchanges(services.database, services.catalog, self.sessions)
        return await record(name, exchanges, self.sandbox.settings, services.catalog.project, self.tools.calls)


@asynccontextmanager
async def open_chat(settings: Settings, claims: Mapping[str, Any]) -> AsyncIterator[Chat]:
    with throwaway(settings) as own:
        # mcp.json may name the real DATABASE_URL. The demo's back office is thrown away with the sessions.
        servers = tool_servers_of(settings if settings.graphs else own, Authenticator(own))
        async with open_toolbox(servers) as real, assemble(own, tools := _RecordedTools(real)) as services:
            sandbox = Sandbox(services, own)
            yield Chat(sandbox, await sandbox.caller(claims), tools)
