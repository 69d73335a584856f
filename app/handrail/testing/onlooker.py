"""Reading a server's database without taking its lock or changing its schema."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection, create_engine, exc

from handrail.errors import DatabaseDown, SetupError
from handrail.settings import Settings
from handrail.storage.database import Database, connect

T = TypeVar("T")

WHERE_TO_LOOK = "Run this in the server's folder, or with its HANDRAIL_DATA_DIR or DATABASE_URL."


class _ReadOnlySQLite(Database):
    def __init__(self, settings: Settings) -> None:
        # Not `data_file`, which would make the folder.
        path = Path(settings.get("HANDRAIL_DATA_DIR") or ".handrail", "handrail.db").expanduser()
        if not path.is_file():
            raise SetupError(f"There is no database at {path}. {WHERE_TO_LOOK}")
        address = URL.create("sqlite", database=path.resolve().as_uri(), query={"mode": "ro", "uri": "true"})
        self._engine = create_engine(address)

    async def _run(self, function: Callable[[Connection], T]) -> T:
        with self._engine.connect() as connection:
            return function(connection)

    async def transaction(self, function: Callable[[Connection], None]) -> None:
        await self._run(function)

    async def close(self) -> None:
        self._engine.dispose()


@asynccontextmanager
async def look_on(settings: Settings) -> AsyncIterator[Database]:
    database = connect(settings) if settings.database_url else _ReadOnlySQLite(settings)
    try:
        yield database
    except (DatabaseDown, exc.DBAPIError) as error:
        cause = error.__cause__ or error
        raise SetupError(f"Cannot read the database: {getattr(cause, 'orig', cause)}. {WHERE_TO_LOOK}") from None
    finally:
        await database.close()
