"""Brings a database to the current schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, func, select

from handrail.errors import SetupError

_MIGRATION_LOCK = int.from_bytes(b"handrail")


def migrate(connection: Connection) -> None:
    """All in one transaction, so that a crash leaves no half-built schema and replicas migrate once."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    else:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise SetupError(f"This database was made by a newer Handrail ({error}). Upgrade Handrail.") from None
