"""The tables. The migrations in `db/` build them, and a test holds the two together."""

from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    Uuid,
    text,
)
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.ext.compiler import compiles

metadata = MetaData()


class ExactJson(TypeDecorator[Any]):
    """Comes back as it went in. jsonb would reorder keys, and so change what a stored question says."""

    impl = JSON(none_as_null=True)
    cache_ok = True


@compiles(ExactJson, "sqlite")
def _as_text(*_: Any, **options: Any) -> str:
    # In a column declared JSON, SQLite turns a bare number into its own kind and rounds it.
    return "TEXT"


Json = ExactJson()
SearchableJson = Json.with_variant(JSONB(none_as_null=True), "postgresql")


class Timestamp(TypeDecorator[datetime]):
    """SQLite forgets the time zone. Everything stored is UTC."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC)


def _session_id(**options: Any) -> Column[UUID]:
    return Column(
        "session_id", Uuid, ForeignKey("orchestrator_session.id", ondelete="CASCADE"), nullable=False, **options
    )


session = Table(
    "orchestrator_session",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("session_number", String(50), nullable=False, unique=True),
    Column("chat_session_id", Uuid, index=True),
    Column("tenant_id", Text, nullable=False),
    Column("user_id", Text, nullable=False, index=True),
    Column("current_intent", String(100), index=True),
    Column("current_node", String(100)),
    Column("status", String(50), nullable=False, index=True),
    Column("end_reason", String(50)),
    Column("session_context", Json, nullable=False),
    Column("conversation_summary", Text),
    Column("total_agent_calls", Integer, nullable=False),
    Column("total_mcp_calls", Integer, nullable=False),
    Column("total_model_tokens", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("claimed_by", Uuid),
    Column("claimed_until", Timestamp),
    Column("created_ts", Timestamp, nullable=False),
    Column("updated_ts", Timestamp, nullable=False),
)

state = Table(
    "orchestrator_state",
    metadata,
    Column("id", Uuid, primary_key=True),
    _session_id(),
    Column("run", Integer, nullable=False),
    Column("key", String(100), nullable=False),
    Column("value", Json),
    Column("source", String(100), nullable=False),
    Column("node_context", String(100)),
    Column("validated", Boolean, nullable=False),
    UniqueConstraint("session_id", "run", "key", name="uq_orchestrator_state_key"),
)

agent_log = Table(
    "orchestrator_agent_log",
    metadata,
    Column("id", Uuid, primary_key=True),
    _session_id(index=True),
    Column("turn", Integer, nullable=False),
    Column("agent_role", String(50), nullable=False),
    Column("agent_action", String(100), nullable=False),
    Column("node_context", String(100)),
    Column("mcp_tool_name", String(100)),
    Column("mcp_tool_args", SearchableJson),
    Column("mcp_tool_result", SearchableJson),
    Column("success", Boolean, nullable=False),
    Column("error_message", Text),
    Column("natural_response", Text),
    Column("detail", Text),
    Column("model", String(200)),
    Column("prompt_tokens", Integer),
    Column("completion_tokens", Integer),
    Column("duration_ms", Integer, nullable=False),
    Column("created_ts", Timestamp, nullable=False),
)

summary = Table(
    "orchestrator_summary",
    metadata,
    Column("id", Uuid, primary_key=True),
    _session_id(index=True),
    Column("summary_type", String(50), nullable=False),
    Column("summary_text", Text, nullable=False),
    Column("up_to_node", String(100)),
    Column("message_count", Integer, nullable=False),
    Column("created_ts", Timestamp, nullable=False),
)

# One row a commit. A turn that writes commits more than once, and only its last row has a reply.
turn = Table(
    "orchestrator_turn",
    metadata,
    _session_id(primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("turn", Integer, nullable=False),
    Column("message", Text),
    Column("inputs", Json, nullable=False),
    Column("reply", Text),
    Column("request_key", Uuid),
    Column("request_part", Integer),
    Column("request_digest", String(32)),
    Column("created_ts", Timestamp, nullable=False),
    Index(
        "uq_orchestrator_turn_request",
        "request_key",
        "request_part",
        unique=True,
        postgresql_where=text("request_key IS NOT NULL"),
        sqlite_where=text("request_key IS NOT NULL"),
    ),
)

ledger = Table(
    "orchestrator_ledger",
    metadata,
    _session_id(primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("idempotency_key", String(100), nullable=False),
    Column("tool", String(100), nullable=False),
    Column("effect", String(20), nullable=False),
    Column("arguments", Json, nullable=False),
    Column("undoes", Integer),
    Column("status", String(20), nullable=False),
    Column("result", Json),
    Column("late_status", String(20)),
    Column("late_result", Json),
    Column("updated_ts", Timestamp, nullable=False),
)

graph_version = Table(
    "orchestrator_graph_version",
    metadata,
    Column("version", String(64), primary_key=True),
    Column("name", String(100), nullable=False),
    Column("source", Text, nullable=False),
)

# What identifies a row that a later commit may write again.
REWRITTEN_BY = {state: ("session_id", "run", "key"), ledger: ("session_id", "number")}
