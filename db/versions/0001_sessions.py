"""Sessions, their state, logs and summaries, turns, the write ledger and graph versions."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None

JSON = sa.Text().with_variant(postgresql.JSON(), "postgresql")
JSONB = sa.Text().with_variant(postgresql.JSONB(), "postgresql")


def upgrade() -> None:
    op.create_table(
        "orchestrator_graph_version",
        sa.Column("version", sa.String(length=64), nullable=False),
        sa.Column("name", sa.String(length=100), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("version"),
    )
    op.create_table(
        "orchestrator_session",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("session_number", sa.String(length=50), nullable=False),
        sa.Column("chat_session_id", sa.Uuid(), nullable=True),
        sa.Column("tenant_id", sa.Text(), nullable=False),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("current_intent", sa.String(length=100), nullable=True),
        sa.Column("current_node", sa.String(length=100), nullable=True),
        sa.Column("status", sa.String(length=50), nullable=False),
        sa.Column("end_reason", sa.String(length=50), nullable=True),
        sa.Column("session_context", JSON, nullable=False),
        sa.Column("conversation_summary", sa.Text(), nullable=True),
        sa.Column("total_agent_calls", sa.Integer(), nullable=False),
        sa.Column("total_mcp_calls", sa.Integer(), nullable=False),
        sa.Column("total_model_tokens", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("claimed_by", sa.Uuid(), nullable=True),
        sa.Column("claimed_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("created_ts", sa.DateTime(timezone=True), nullable=False),
        sa.Column("updated_ts", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("session_number"),
    )
    op.create_index("ix_orchestrator_session_chat_session_id", "orchestrator_session", ["chat_session_id"])
    op.create_index("ix_orchestrator_session_current_intent", "orchestrator_session", ["current_intent"])
    op.create_index("ix_orchestrator_session_status", "orchestrator_session", ["status"])
    op.create_index("ix_orchestrator_session_user_id", "orchestrator_session", ["user_id"])

    op.create_table(
        "orchestrator_agent_log",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("session_id", sa.Uuid(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("agent_role", sa.String(length=50), nullable=False),
        sa.Column("agent_action", sa.String(length=100), nullable=False),
        sa.Column("node_context", sa.String(length=100), nullable=True),
        sa.Column("mcp_tool_name", sa.String(length=100), nullable=True),
        sa.Column("mcp_tool_args", JSONB, nullable=True),
        sa.Column("mcp_tool_result", JSONB, nullable=True),
        sa.Column("success", sa.Boolean(), nullable=False),
        sa.Column("error_message", sa.Text(), nullable=True),
        sa.Column("natural_response", sa.Text(), nullable=True),
        sa.Column("detail", sa.Text(), nullable=True),
        sa.Column("model", sa.String(length=200), nullable=True),
        sa.Column("prompt_tokens", sa.Integer(), nullable=True),
        sa.Column("completion_tokens", sa.Integer(), nullable=True),
        sa.Column("duration_ms", sa.Integer(), nullable=False),
        sa.Column("created_ts", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["orchestrator_session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_orchestrator_agent_log_session_id", "orchestrator_agent_log", ["session_id"])

    op.create_table(
        "orchestrator_ledger",
        sa.Column("session_id", sa.Uuid(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("idempotency_key", sa.String(length=100), nullable=False),
        sa.Column("tool", sa.String(length=100), nullable=False),
        sa.Column("effect", sa.String(length=20), nullable=False),
        sa.Column("arguments", JSON, nullable=False),
        sa.Column("undoes", sa.Integer(), nullable=True),
        sa.Column("status", sa.String(length=20), nullable=False),
        sa.Column("result", JSON, nullable=True),
        sa.Column("late_status", sa.String(length=20), nullable=True),
        sa.Column("late_result", JSON, nullable=True),
        sa.Column("updated_ts", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["orchestrator_session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("session_id", "number"),
    )
    op.create_table(
        "orchestrator_state",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("session_id", sa.Uuid(), nullable=False),
        sa.Column("run", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(length=100), nullable=False),
        sa.Column("value", JSON, nullable=True),
        sa.Column("source", sa.String(length=100), nullable=False),
        sa.Column("node_context", sa.String(length=100), nullable=True),
        sa.Column("validated", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["orchestrator_session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("session_id", "run", "key", name="uq_orchestrator_state_key"),
    )
    op.create_table(
        "orchestrator_summary",
        sa.Column("id", sa.Uuid(), nullable=False),
        sa.Column("session_id", sa.Uuid(), nullable=False),
        sa.Column("summary_type", sa.String(length=50), nullable=False),
        sa.Column("summary_text", sa.Text(), nullable=False),
        sa.Column("up_to_node", sa.String(length=100), nullable=True),
        sa.Column("message_count", sa.Integer(), nullable=False),
        sa.Column("created_ts", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["orchestrator_session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_orchestrator_summary_session_id", "orchestrator_summary", ["session_id"])

    op.create_table(
        "orchestrator_turn",
        sa.Column("session_id", sa.Uuid(), nullable=False),
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("message", sa.Text(), nullable=True),
        sa.Column("inputs", JSON, nullable=False),
        sa.Column("reply", sa.Text(), nullable=True),
        sa.Column("request_key", sa.Uuid(), nullable=True),
        sa.Column("request_part", sa.Integer(), nullable=True),
        sa.Column("request_digest", sa.String(length=32), nullable=True),
        sa.Column("created_ts", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["session_id"], ["orchestrator_session.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("session_id", "version"),
    )
    op.create_index(
        "uq_orchestrator_turn_request",
        "orchestrator_turn",
        ["request_key", "request_part"],
        unique=True,
        postgresql_where=sa.text("request_key IS NOT NULL"),
        sqlite_where=sa.text("request_key IS NOT NULL"),
    )
