import datetime
import shutil
import socket
from pathlib import Path
from typing import Annotated, Literal

import pytest
from anyio import to_thread
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

from handrail.checking.project import check_project
from handrail.settings import Settings
from tests.support.server import handrail
from tests.support.tool_servers import hosting

pytestmark = pytest.mark.anyio


class Line(BaseModel):
    sku: str
    title: str


class Address(BaseModel):
    city: str


class Order(BaseModel):
    lines: list[Line]
    address: Address | None


class Pickup(BaseModel):
    day: datetime.date
    parcels: int


class Created(BaseModel):
    id: int


def customer_find(email: str) -> list[Created]: ...
def order_get(number: str) -> Order: ...
def return_cancel(id: int) -> None: ...
def return_create(
    sku: str,
    reason: Literal["damaged", "unwanted"],
    pickup: Pickup,
    priority: Annotated[int, Field(le=5)],
    channel: Literal["chat", "phone"] | None = None,
) -> Created: ...


class Shop:
    def __init__(self, folder, host):
        self.folder, self.host, self.environment = folder, host, {"SHOP_URL": host.url}

    def edit(self, file, old, new):
        """Gives the number of the edit's last line."""
        before, after = (self.folder / file).read_text().split(old)
        (self.folder / file).write_text(before + new + after)
        return (before + new).count("\n") + 1

    async def problems(self, **options):
        report = await check_project(Settings(self.environment, self.folder), **options)
        assert not self.host.requests("tools/call")
        return [f"{Path(each.file).name}:{each.line}: {each.message}" for each in report.problems]


@pytest.fixture(scope="module")
async def host():
    async with hosting("current", customer_find, order_get, return_cancel) as running:
        running.mcp.add_tool(return_create, annotations=ToolAnnotations(destructive_hint=True))
        yield running


@pytest.fixture
def shop(tmp_path, host):
    return Shop(shutil.copytree(Path(__file__).with_name("shop"), tmp_path / "shop"), host)


async def test_a_sound_project_has_no_problems(shop):
    assert await shop.problems() == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("say: It is booked.", "say: Booked: thank you", "Put the whole text in quotes"),
        ("description:", "descripton:", "Did you mean `description`?"),
        ("type: date", "type: data", "Did you mean `date`?"),
        ("to: arrange", "to: arange", "Did you mean `arrange`?"),
        ("[reason, day, parcels]", "[reason, day, parcels, note]", "`note` is not a field"),
        ("when: not lines", "when: not liens", "Did you mean `lines`?"),
        ("check: day >= today", "check: day = today", "Compare with `==`"),
        ("It is booked.", "It is booked for {day}.", "Write `{{ day }}`"),
        ("- say: It is booked.", "- collect: day\n      - {call: return_cancel, with: {id: 1}}", "without a yes"),
        ("check: day >= today", "rule: It is a working day", "needs the evaluator's model"),
        ("These shoes don't fit", "when are you OPEN", "also an example of `Hours`"),
        ("call: order_get", "call: get_order", "No server has the tool `get_order`"),
        ("call: order_get", "call: shop.order_gt", "Did you mean `shop.order_get`?"),
        ("number: order_number", "numbr: order_number", "takes no `numbr`. Did you mean `number`?"),
        ("with:\n          sku: line.sku", "with:", "`return_create` needs `sku`"),
        ("{day: day, parcels: parcels}", "{day: day}", "`pickup` of `return_create` needs `parcels`"),
        ("parcels: parcels}", "parcels: day}", "must be a whole number, but `day` is a text"),
        ("{day: day, parcels: parcels}", "day", "must be a map"),
        ("number: order_number", "number: 12345", "For the text, write '\"12345\"'"),
        ("priority: 2", "priority: 9", "greater than the maximum of 5"),
        ("'chat'", "'chatt'", "Did you mean `chat`?"),
        ("sku: line.sku", "sku: line", "Pass one of its keys: sku, title"),
        ("sku: line.sku", "sku: line.id", "`line` has no `id`"),
        ("option.title", "option.titel", "Did you mean `title`?"),
        ("result.lines", "result.line", "`result` has no `line`. Did you mean `lines`?"),
        ("result.address.city", "result.address.town", "`result.address` has no `town`"),
        ("result.address.city", "result.lines.title", "`result.lines` is a list"),
        ("call: return_cancel", "call: return_cancle", "Did you mean `return_cancel`?"),
        ("{id: return_id}", "{id: return_id, why: reason}", "`return_cancel` takes no `why`"),
        ("{id: return_id}", "{id: order_number}", "must be a whole number"),
        ("declined: end", "declined: ned", "There is no node `ned`"),
        (
            "on_error:\n          - when: \"'late' in error\"\n            to: person",
            "on_error: {to: persn}",
            "`person`",
        ),
        ("run: Identify", "run: Identfy", "Did you mean `Identify`?"),
        ("result.customer}", "result.custmer}", "Did you mean `customer`?"),
        ("heavy: parcels > 3", "heavy: parcel > 3", "Did you mean `parcels`?"),
        (r"'A\d{5}'", r"'A(\d{5}'", "not a valid regular expression"),
        ("- collect: order_number", "- {collect: order_number, for_each: ordrs}", "`ordrs`"),
    ],
)
async def test_a_typical_mistake_is_named_once_at_its_line(shop, old, new, words):
    line = shop.edit("return.yaml", old, new)
    (problem,) = await shop.problems()
    assert problem.startswith(f"return.yaml:{line}: ") and words in problem


async def test_a_choice_that_the_tool_refuses_is_a_problem_unless_a_condition_may_keep_it_away(shop):
    shop.edit("return.yaml", "[damaged, unwanted]", "[damaged, unwanted, other]")
    (problem,) = await shop.problems()
    assert problem.startswith("return.yaml:49: `reason` of `return_create` cannot be `other`")
    shop.edit("return.yaml", "check: day >= today", "check: reason != 'other'")
    assert await shop.problems() == []


async def test_a_destructive_tool_is_no_read(shop):
    shop.edit("return.yaml", "        undo:\n          call: return_cancel\n          with: {id: return_id}\n", "")
    line = shop.edit("return.yaml", "call: return_create", "call: return_create\n        effect: read")
    (problem,) = await shop.problems()
    assert problem.startswith(f"return.yaml:{line}: The server marks `return_create` as destructive")


@pytest.mark.parametrize("offline", [False, True])
async def test_permissions_need_a_server_that_gets_the_token(shop, offline):
    shop.edit("mcp.json", "true", "false")
    (problem,) = await shop.problems(offline=offline)
    assert problem.startswith("return.yaml:3: ") and "`shop` gets no token" in problem


async def test_a_tool_of_two_servers_needs_its_servers_name(shop):
    async with hosting("2025-06-18", order_get) as archive:
        shop.edit("mcp.json", "true}", f'true}}, "archive": {{"url": "{archive.url}"}}')
        assert await shop.problems() == [
            "return.yaml:25: Several servers have `order_get`. Call it as `shop.order_get` or `archive.order_get`."
        ]
        shop.edit("return.yaml", "call: order_get", "call: archive.order_get")
        assert await shop.problems() == []


async def test_a_server_that_is_down_is_one_problem_and_not_one_for_each_tool(shop):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        shop.environment["SHOP_URL"] = f"http://127.0.0.1:{unheard.getsockname()[1]}/mcp"
        (problem,) = await shop.problems()
        assert problem.startswith("mcp.json:3: ConnectError") and "Start it" in problem
        assert await shop.problems(offline=True) == []


async def test_a_command_that_does_not_exist_is_named_at_its_line(shop):
    line = shop.edit("mcp.json", "true}", 'true},\n"stock": {"command": "./stock-server"}')
    (problem,) = await shop.problems()
    assert problem.startswith(f"mcp.json:{line}: ") and "`command`" in problem


async def test_a_server_that_lists_only_to_a_caller_gets_the_given_token(shop, monkeypatch):
    monkeypatch.setattr(shop.host, "turns_away", lambda seen: None if seen.token == "ada" else 401)
    (problem,) = await shop.problems()
    assert problem.startswith("mcp.json:3: ") and "--token" in problem
    assert await shop.problems(token="ada") == []


async def test_a_call_needs_a_server(shop):
    (shop.folder / "mcp.json").unlink()
    problems = await shop.problems()
    assert len(problems) == 4 and all("has no tool server" in problem for problem in problems)


EXTENSIONS = """\
from handrail.extensions.field_types import field_type
from handrail.extensions.functions import tool

@field_type(r"A\\d{5}")
def order_code(text): return text

@tool
def hours_get(branch: str) -> str: raise SystemExit
"""


async def test_a_projects_functions_and_field_types_are_known(shop):
    (shop.folder / "extensions.py").write_text(EXTENSIONS)
    shop.edit("return.yaml", r"type: text, pattern: 'A\d{5}'", "type: order_code")
    line = shop.edit("hours.yaml", "say: From nine to five.", "{call: hours_get, effect: read, with: {branch: 7}}")
    (problem,) = await shop.problems()
    assert problem.startswith(f"hours.yaml:{line}: `branch` of `hours_get` must be a text")
    assert await shop.problems(offline=True) == [problem]

    line = shop.edit("extensions.py", "@tool", "@tol")
    (problem,) = await shop.problems()
    assert problem.startswith(f"extensions.py:{line}: NameError")


async def test_a_broken_mcp_json_does_not_hide_the_graphs_problems(shop):
    shop.edit("mcp.json", "SHOP_URL", "STORE_URL")
    shop.edit("hours.yaml", "start: tell", "start: tel")
    assert [problem.split(": ")[0] for problem in await shop.problems()] == ["hours.yaml:5", "mcp.json:3"]


async def test_the_command_prints_problems_of_every_kind_at_once(shop, sqlite_environment):
    shop.edit("hours.yaml", "start: tell", "strat: tell")
    shop.edit("return.yaml", "when: not lines", "when: not liens")
    shop.edit("identify.yaml", "result[0].id", "result.id")
    environment = sqlite_environment | shop.environment
    result = await to_thread.run_sync(
        lambda: handrail("check", "shop", environment=environment, cwd=shop.folder.parent)
    )
    places = [line.split(": ")[0] for line in result.stdout.splitlines()]
    assert places == ["shop/hours.yaml:5", "shop/identify.yaml:15", "shop/return.yaml:33"]
    assert (result.returncode, result.stderr) == (1, "3 problems.\n")


async def test_the_demo_is_sound_and_checking_it_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = await check_project(Settings())
    assert report.problems == [] and "CalendarBooking" in report.project.graphs
    assert not list(tmp_path.iterdir())
