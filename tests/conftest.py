import os

import pytest

from tests.support.postgres import programs_folder, running_cluster

# Only these reach a server under test, so that no test finds a developer's key or database by accident.
PASSED_ON = ("PATH", "HOME", "HF_", "XDG_", "SSL_", "HANDRAIL_CACHE_DIR", "HANDRAIL_EMBEDDING_MODEL")


def needs(found, reason):
    """Skips on a machine that lacks something, and fails in CI, which installs everything."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def cluster():
    with running_cluster(needs(programs_folder(), "PostgreSQL's programs are not installed")) as running:
        yield running


@pytest.fixture
def sqlite_environment(tmp_path):
    inherited = {name: value for name, value in os.environ.items() if name.startswith(PASSED_ON)}
    return inherited | {"HANDRAIL_DATA_DIR": str(tmp_path / "data"), "HANDRAIL_JWT_SECRET": "for-tests-" * 4}


@pytest.fixture(params=["sqlite", "postgresql"])
def environment(request, sqlite_environment):
    """The settings of a server on an empty database of each kind."""
    if request.param == "sqlite":
        return sqlite_environment
    return sqlite_environment | {"DATABASE_URL": request.getfixturevalue("cluster").new_database()}
