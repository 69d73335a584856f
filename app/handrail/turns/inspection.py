"""What a caller may see of sessions and graphs."""

from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from pydantic import BaseModel

from handrail.agents.authenticator import INSPECT, OPERATOR, Caller
from handrail.dialogue.commands import Start
from handrail.dialogue.conversation import EndReason
from handrail.dialogue.events import Input, Message
from handrail.dialogue.scene import Catalog
from handrail.dialogue.variables import plain_values, visible_values
from handrail.errors import MissingPermission, NotFound
from handrail.storage.database import Database
from handrail.storage.sessions import describe_session, read_logs, read_turns
from handrail.turns.messages import Awaiting, awaiting
from handrail.turns.snapshots import recall_version, restore


class Session(BaseModel):
    id: UUID
    session_number: str
    chat_session_id: UUID | None
    tenant_id: str
    user_id: str
    current_intent: str | None
    current_node: str | None
    status: str
    end_reason: EndReason | None
    turn: int
    awaiting: Awaiting | None
    session_context: dict[str, Any] | None
    conversation_summary: str | None
    total_agent_calls: int
    total_mcp_calls: int
    total_model_tokens: int
    created_ts: datetime
    updated_ts: datetime


class LogEntry(BaseModel):
    id: UUID
    session_id: UUID
    turn: int
    agent_role: str
    agent_action: str
    node_context: str | None
    mcp_tool_name: str | None
    mcp_tool_args: Any
    mcp_tool_result: Any
    success: bool
    error_message: str | None
    natural_response: str | None
    detail: str | None
    model: str | None
    prompt_tokens: int | None
    completion_tokens: int | None
    duration_ms: int
    created_ts: datetime


class SessionStatus(BaseModel):
    session: Session
    state: dict[str, Any]
    logs: list[LogEntry]


class Intent(BaseModel):
    name: str
    description: str
    permissions: list[str]


class Intents(BaseModel):
    count: int
    intents: list[Intent]


class NodeView(BaseModel):
    id: str
    actions: list[dict[str, Any]]
    checks: list[dict[str, Any]]
    next: list[dict[str, Any]]


class GraphView(Intent):
    version: str
    examples: list[str]
    fields: dict[str, dict[str, Any]]
    start: str
    nodes: list[NodeView]
    boundaries: dict[str, Any]


class GraphReply(BaseModel):
    graph: GraphView


class Inspector:
    def __init__(self, database: Database, catalog: Catalog) -> None:
        self._database, self._catalog = database, catalog

    async def status(self, caller: Caller, session_id: UUID) -> SessionStatus:
        owner = None if OPERATOR in caller.roles else caller.sub
        if not (found := await self._database.run(describe_session, session_id, caller.tenant, owner)):
            raise NotFound("There is no such session.")
        row, stored = found
        conversation = await restore(stored, self._catalog, self._database)
        state: dict[str, Any] = {}
        for run in conversation.all_runs:
            state |= (plain_values if caller.may_inspect else visible_values)(self._catalog.versions[run.version], run)
        row |= {"turn": conversation.turn, "awaiting": conversation.question and awaiting(conversation.question)}
        row["session_context"] = msgspec.json.decode(stored.context) if caller.may_inspect else None
        logs = await self._database.run(read_logs, session_id) if caller.may_inspect else []
        return SessionStatus.model_validate({"session": row, "state": state, "logs": logs})

    async def inputs(self, session_id: UUID) -> list[Input]:
        """Everything that the engine was given, in order. Replaying a first part gives a past state."""
        rows = await self._database.run(read_turns, session_id)
        inputs = [given for row in rows for given in msgspec.convert(row["inputs"], list[Input])]
        for command in (command for given in inputs if isinstance(given, Message) for command in given.commands):
            if isinstance(command, Start):
                for name, version in {command.graph: command.version, **command.family}.items():
                    await recall_version(name, version, self._catalog, self._database)
        return inputs

    def intents(self, caller: Caller) -> Intents:
        allowed = [graph.definition for graph in self._catalog.project.startable.values() if caller.may_use(graph)]
        return Intents(
            count=len(allowed), intents=[Intent.model_validate(each, from_attributes=True) for each in allowed]
        )

    def graph(self, caller: Caller, name: str) -> GraphReply:
        if not caller.may_inspect:
            raise MissingPermission(f"Graph definitions need the permission {INSPECT}.")
        if not (graph := self._catalog.project.graphs.get(name)):
            raise NotFound("There is no such intent. GET /intents lists them.")
        view = graph.definition.model_dump(by_alias=True, exclude_none=True)
        nodes = [node | {"id": node_name, "checks": node["validate"]} for node_name, node in view["nodes"].items()]
        return GraphReply(graph=GraphView.model_validate(view | {"version": graph.version, "nodes": nodes}))
