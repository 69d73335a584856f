"""What each tenant's operators have changed about their models. It holds no address and no key."""

from typing import Any

from sqlalchemy import Column, Connection, String, Table, Text, delete, select

from handrail.storage import tables
from handrail.storage.dialects import insert_into

model_change = Table(
    "orchestrator_model_change",
    tables.metadata,
    Column("tenant_id", Text, primary_key=True),
    Column("role", String(50), primary_key=True),
    Column("changes", tables.SearchableJson, nullable=False),
)
_change = model_change.c


def read_changes(connection: Connection, tenant: str) -> dict[str, dict[str, Any]]:
    rows = connection.execute(select(_change.role, _change.changes).where(_change.tenant_id == tenant))
    return {row.role: row.changes for row in rows}


def store_changes(connection: Connection, tenant: str, role: str, changes: dict[str, Any]) -> None:
    adding = insert_into(connection, model_change).values(tenant_id=tenant, role=role, changes=changes)
    connection.execute(adding.on_conflict_do_update(index_elements=["tenant_id", "role"], set_={"changes": changes}))


def forget_changes(connection: Connection, tenant: str, role: str) -> None:
    connection.execute(delete(model_change).where(_change.tenant_id == tenant, _change.role == role))
