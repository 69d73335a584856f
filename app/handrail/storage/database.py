"""Runs storage functions: on asyncpg through `run_sync`, and on SQLite in one thread."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar
from urllib.parse import urlsplit

import asyncpg
import msgspec
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, create_engine, event, exc
from sqlalchemy.ext.asyncio import create_async_engine

from handrail.errors import DatabaseDown, SetupError
from handrail.settings import Settings
from handrail.storage.dialects import json_text
from handrail.storage.migrating import migrate

P = ParamSpec("P")
T = TypeVar("T")

_OPTIONS: dict[str, Any] = {
    "json_serializer": json_text,
    "json_deserializer": msgspec.json.decode,
    # An error's text would otherwise carry customers' values into the process log.
    "hide_parameters": True,
}
_UNREACHABLE = (OSError, exc.TimeoutError, exc.OperationalError, exc.InterfaceError, asyncpg.PostgresError)


class Database(ABC):
    async def run(self, function: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """On PostgreSQL each statement commits by itself. On SQLite the whole function is one transaction."""
        try:
            return await self._run(lambda connection: function(connection, *args, **kwargs))
        except (*_UNREACHABLE, exc.DBAPIError) as error:
            if isinstance(error, _UNREACHABLE) or error.connection_invalidated:
                raise DatabaseDown("The database is not answering. Try again shortly.") from error
            raise

    @abstractmethod
    async def _run(self, function: Callable[[Connection], T]) -> T: ...

    @abstractmethod
    async def transaction(self, function: Callable[[Connection], None]) -> None:
        """For changing the schema."""

    @abstractmethod
    async def close(self) -> None: ...


class PostgreSQL(Database):
    def __init__(self, url: str) -> None:
        scheme, _, rest = url.partition("://")
        if scheme.split("+")[0] not in ("postgres", "postgresql"):
            raise SetupError("DATABASE_URL must begin with postgresql://. Leave it unset to use SQLite.")
        try:
            self._host = urlsplit(url).hostname or "the local socket"
        except ValueError:
            raise SetupError(
                "DATABASE_URL is not a valid address. Percent-encode any symbol in its password."
            ) from None
        # asyncpg reads the address itself, so libpq's options, such as sslmode, work as people expect.
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=lambda: asyncpg.connect(f"postgresql://{rest}", timeout=3, command_timeout=30),
            isolation_level="AUTOCOMMIT",
            pool_size=10,
            max_overflow=0,
            pool_timeout=10,
            pool_reset_on_return=None,
            skip_autocommit_rollback=True,
            **_OPTIONS,
        )
        event.listen(self._engine.sync_engine, "checkout", _replace_if_closed)

    async def _run(self, function: Callable[[Connection], T]) -> T:
        async with self._engine.connect() as connection:
            return await connection.run_sync(function)

    async def transaction(self, function: Callable[[Connection], None]) -> None:
        try:
            async with self._engine.execution_options(isolation_level="READ COMMITTED").begin() as connection:
                await connection.run_sync(function)
        except (*_UNREACHABLE, exc.DBAPIError, ValueError) as error:
            cause = str(getattr(error, "orig", None) or error)
            raise SetupError(
                f"Cannot use PostgreSQL at {self._host}: {cause or 'no answer'}. Check DATABASE_URL."
            ) from None

    async def close(self) -> None:
        await self._engine.dispose()


def _replace_if_closed(connection: Any, *_: object) -> None:
    # asyncpg sees the server hang up, so a restart is noticed without the round trip of a ping.
    if connection.driver_connection.is_closed():
        raise exc.DisconnectionError


class SQLite(Database):
    def __init__(self, path: Path) -> None:
        self._lock = FileLock(f"{path}.lock", thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise SetupError(
                f"Another Handrail is using {path}. SQLite serves one process: "
                "stop the other, set another HANDRAIL_DATA_DIR, or set DATABASE_URL."
            ) from None
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._engine = create_engine(URL.create("sqlite", database=str(path)), **_OPTIONS)
        event.listen(self._engine, "connect", _prepare_sqlite)
        try:
            self._connection = self._engine.connect()
        except exc.DatabaseError as error:
            self._lock.release()
            raise SetupError(f"Cannot use {path}: {error.orig}. Move it away, or set HANDRAIL_DATA_DIR.") from None

    async def _run(self, function: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._transaction, function)

    def _transaction(self, function: Callable[[Connection], T]) -> T:
        with self._connection.begin():
            return function(self._connection)

    async def transaction(self, function: Callable[[Connection], None]) -> None:
        await self._run(function)

    async def close(self) -> None:
        await asyncio.to_thread(self._thread.shutdown)
        self._connection.close()
        self._engine.dispose()
        self._lock.release()


def _prepare_sqlite(connection: Any, record: object) -> None:
    # FULL, because a reply promises that its turn survives a power cut.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def connect(settings: Settings) -> Database:
    return PostgreSQL(settings.database_url) if settings.database_url else SQLite(settings.data_file("handrail.db"))


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    database = connect(settings)
    try:
        await database.transaction(migrate)
        yield database
    finally:
        await database.close()
