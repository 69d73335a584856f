"""What operators change about their tenant's models."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "orchestrator_model_change",
        sa.Column("tenant_id", sa.Text(), primary_key=True),
        sa.Column("role", sa.String(length=50), primary_key=True),
        sa.Column("changes", sa.Text().with_variant(postgresql.JSONB(), "postgresql"), nullable=False),
    )


def downgrade() -> None:
    op.drop_table("orchestrator_model_change")
