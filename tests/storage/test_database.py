import asyncio
import subprocess
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from sqlalchemy import text

from handrail.errors import DatabaseDown, SetupError
from handrail.settings import Settings
from handrail.storage.database import open_database
from handrail.storage.sessions import ping
from tests.support.postgres import free_port

pytestmark = pytest.mark.anyio
on_postgresql = pytest.mark.parametrize("environment", ["postgresql"], indirect=True)


async def refusal_to_open(environment):
    with pytest.raises(SetupError) as refused:
        async with open_database(Settings(environment)):
            pass
    return str(refused.value)


def test_the_migrations_build_exactly_the_tables_that_the_code_uses(environment):
    script = "from alembic.config import main; main(['upgrade', 'head']); main(['check'])"
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert "No new upgrade operations" in done.stdout, done.stdout + done.stderr


@on_postgresql
async def test_replicas_that_start_together_migrate_once(environment):
    async with AsyncExitStack() as stack:
        opening = [stack.enter_async_context(open_database(Settings(environment))) for _ in range(4)]
        for database in await asyncio.gather(*opening):
            count = text("SELECT count(*) FROM orchestrator_schema_version")
            assert await database.run(lambda connection, query: connection.scalar(query), count) == 1


async def test_a_database_from_a_newer_release_is_left_alone(environment):
    async with open_database(Settings(environment)) as database:
        ahead = text("UPDATE orchestrator_schema_version SET version_num = 'future'")
        await database.run(lambda connection: connection.execute(ahead))
    assert "newer Handrail" in await refusal_to_open(environment)


async def test_a_sqlite_file_serves_one_process(sqlite_environment):
    async with open_database(Settings(sqlite_environment)):
        assert "SQLite serves one process" in await refusal_to_open(sqlite_environment)


async def test_a_file_that_is_no_database_is_named(sqlite_environment):
    Settings(sqlite_environment).data_file("handrail.db").write_text("shopping list\n" * 100)
    assert "handrail.db: file is not a database" in await refusal_to_open(sqlite_environment)


@pytest.mark.parametrize(
    "url", ["mysql://u:hunter2@127.0.0.1/db", "postgresql://u:hunter2@127.0.0.1:{port}/db", "postgres://u:[hunter2@/db"]
)
async def test_a_wrong_address_is_reported_without_its_password(url):
    message = await refusal_to_open({"DATABASE_URL": url.format(port=free_port())})
    assert "DATABASE_URL" in message
    assert "hunter2" not in message


@on_postgresql
async def test_an_outage_is_reported_and_a_restart_goes_unnoticed(environment, cluster):
    async with open_database(Settings(environment)) as database:
        await asyncio.to_thread(cluster.stop)
        await asyncio.to_thread(cluster.start)
        await database.run(ping)
        await asyncio.to_thread(cluster.stop)
        try:
            with pytest.raises(DatabaseDown):
                await database.run(ping)
        finally:
            await asyncio.to_thread(cluster.start)
        await database.run(ping)
