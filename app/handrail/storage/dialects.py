"""The few pieces of SQL that PostgreSQL and SQLite spell differently."""

import re
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, Text, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from handrail.storage.tables import Timestamp

_NUL_OR_BACKSLASH = re.compile(r"\\u0000|(\\\\)")


class SecondsFromNow(FunctionElement[Any]):
    """On the database's clock, the one clock that all processes share."""

    type = Timestamp()
    inherit_cache = True


@compiles(SecondsFromNow, "postgresql")
def _postgresql_time(element: SecondsFromNow, compiler: SQLCompiler, **options: Any) -> str:
    return f"(clock_timestamp() + make_interval(secs => {compiler.process(element.clauses, **options)}))"


@compiles(SecondsFromNow, "sqlite")
def _sqlite_time(element: SecondsFromNow, compiler: SQLCompiler, **options: Any) -> str:
    seconds = compiler.process(element.clauses, **options)
    return f"(strftime('%Y-%m-%d %H:%M:%f', 'now', {seconds} || ' seconds') || '000')"


class JsonRows(FunctionElement[str]):
    """Aggregates columns, of which the last holds JSON, into the text of a JSON array of arrays."""

    type = Text()
    inherit_cache = True


@compiles(JsonRows, "postgresql")
def _postgresql_rows(element: JsonRows, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_agg(json_build_array({compiler.process(element.clauses, **options)}))::text"


@compiles(JsonRows, "sqlite")
def _sqlite_rows(element: JsonRows, compiler: SQLCompiler, **options: Any) -> str:
    *plain, last = (compiler.process(clause, **options) for clause in element.clauses)
    return f"json_group_array(json_array({', '.join(plain)}, json({last})))"


def json_text(value: Any) -> str:
    """Without NUL, which PostgreSQL refuses: a turn that cannot be stored would leave its write in doubt."""
    text = msgspec.json.encode(value).decode()
    return _NUL_OR_BACKSLASH.sub(r"\1", text) if "\\u0000" in text else text


def is_duplicate(error: exc.IntegrityError) -> bool:
    """By code, since PostgreSQL words its errors in the server's language."""
    code = getattr(error.orig, "sqlstate", None) or getattr(error.orig, "sqlite_errorname", None)
    return code in ("23505", "SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY")


def insert_into(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    return (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]
