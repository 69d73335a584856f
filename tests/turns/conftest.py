import pytest

from tests.support.shop import running_shop, sign_in


@pytest.fixture
async def shop(tmp_path):
    async with running_shop(tmp_path / "graphs") as running:
        yield running


@pytest.fixture
async def services(shop, environment):
    async with shop.open(environment) as assembled:
        yield assembled


@pytest.fixture
async def zoe(services):
    return await sign_in(services)
