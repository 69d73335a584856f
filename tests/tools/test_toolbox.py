import asyncio

import pytest

from handrail.dialogue.conversation import ToolCall
from handrail.tools.config import ServerConfig
from handrail.tools.toolbox import open_toolbox
from tests.support.tool_servers import hosting

pytestmark = pytest.mark.anyio


@pytest.fixture
async def hosts():
    async with hosting() as crm, hosting("2025-06-18 with sessions") as diary:
        yield crm, diary


def offer(host, name, answer):
    host.mcp.add_tool(lambda: answer, name=name)


def toolbox_of(crm, diary, **options):
    configs = {"crm": ServerConfig(url=crm.url), "diary": ServerConfig(url=diary.url, forwardToken=True)}
    return open_toolbox(configs, **options)


async def call(toolbox, tool, token="zoe"):
    return await toolbox.call(ToolCall(tool, {}, "write", 20), token, "key")


async def test_a_tool_is_found_on_a_server_that_lists_only_for_a_caller(hosts):
    crm, diary = hosts
    offer(crm, "find", "from crm")
    offer(diary, "book", "from diary")
    diary.turns_away = lambda seen: seen.token != "zoe" and 401
    async with toolbox_of(*hosts) as toolbox:
        assert (await call(toolbox, "book", "expired")).status == "refused"
        assert [(await call(toolbox, tool)).value for tool in ("book", "find")] == ["from diary", "from crm"]
        assert (await call(toolbox, "missing")).status == "not_sent"
    assert not any(seen.token for seen in crm.seen)


async def test_a_name_that_two_servers_share_needs_the_servers_name(hosts):
    crm, diary = hosts
    offer(crm, "find", "from crm")
    offer(diary, "find", "from diary")
    diary.turns_away = lambda seen: not seen.token and 401
    async with toolbox_of(*hosts) as toolbox:
        await toolbox.discover()
        assert "`crm.find` or `diary.find`" in (await call(toolbox, "find")).cause
        assert (await call(toolbox, "diary.find")).value == "from diary"


async def test_a_tool_may_have_its_servers_name_in_its_own(hosts):
    offer(hosts[0], "crm.find", "found")
    async with toolbox_of(*hosts) as toolbox:
        assert (await call(toolbox, "crm.find")).value == "found"


async def test_a_tool_that_moves_is_followed(hosts):
    crm, diary = hosts
    offer(diary, "find", "from diary")
    async with toolbox_of(*hosts, listing_seconds=0.01) as toolbox:
        assert (await call(toolbox, "find")).value == "from diary"
        diary.mcp.remove_tool("find")
        offer(crm, "find", "from crm")
        await toolbox.servers["diary"].discover("zoe", 20)
        assert (await call(toolbox, "find")).value == "from crm"


async def test_a_server_that_is_down_holds_up_no_other_and_is_listed_when_it_is_back(hosts):
    crm, diary = hosts
    offer(crm, "find", "found")
    offer(diary, "book", "booked")
    await crm.stop()
    async with toolbox_of(*hosts, listing_seconds=0.05) as toolbox, asyncio.timeout(20):
        assert (await call(toolbox, "book")).value == "booked"
        assert (await call(toolbox, "find")).cause == "ConnectError from the server `crm`"
        await crm.start()
        while not toolbox.offering("find"):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
