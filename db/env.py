"""Runs the migrations on the server's connection or, from the `alembic` command, on the configured database."""

import asyncio
import os

from alembic import context
from sqlalchemy import Connection

from handrail.settings import Settings
from handrail.storage import model_changes  # noqa: F401 (it adds its table to the metadata)
from handrail.storage.database import connect
from handrail.storage.tables import metadata


def run(connection: Connection) -> None:
    # A version table of its own, so that Handrail can share a database with another Alembic project.
    context.configure(
        connection,
        target_metadata=metadata,
        version_table="orchestrator_schema_version",
        render_as_batch=True,
        include_name=lambda name, kind, _: kind != "table" or name in metadata.tables,
    )
    with context.begin_transaction():
        context.run_migrations()


async def run_from_command_line() -> None:
    database = connect(Settings(os.environ))
    try:
        await database.transaction(run)
    finally:
        await database.close()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    asyncio.run(run_from_command_line())
