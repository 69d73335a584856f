"""The source of every graph version, so that a session can finish on the one that it began with."""

from sqlalchemy import Connection, select

from handrail.storage.dialects import insert_into
from handrail.storage.tables import graph_version


def store_versions(connection: Connection, rows: list[dict[str, str]]) -> None:
    connection.execute(insert_into(connection, graph_version).on_conflict_do_nothing(), rows)


def read_version(connection: Connection, version: str) -> str:
    source: str = connection.execute(
        select(graph_version.c.source).where(graph_version.c.version == version)
    ).scalar_one()
    return source
