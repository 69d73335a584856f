import asyncio
import os
from contextlib import asynccontextmanager

import httpx
import pytest
from fastapi import FastAPI, HTTPException, Request
from fastapi.testclient import TestClient

from handrail import Declined, Handrail, Refusal, SetupError, field_type
from handrail.api.routes import PREFIX
from tests.conftest import PASSED_ON

pytestmark = pytest.mark.anyio

GRAPH = """
name: Order
description: Order a part
examples: [I want to order a part, Send me a spare part]
fields:
  part: {type: sku, ask: Which part?}
  count: {type: integer, ask: How many?}
start: order
nodes:
  order:
    actions:
      - collect: [part, count]
      - confirm: Order {{ count }} of {{ part }}?
      - call: order
        with: {part: part}
      - say: Ordered.
"""


@field_type(r"[a-z]{2}[ -]?\d{3}", show=lambda code: f"part {code}")
def sku(text):
    return {"ab": "AB", "cd": "CD"}[text[:2].lower()] + str(int(text[-3:]) or int("none"))


class Store:
    def __init__(self):
        self.orders, self.entered, self.open = [], asyncio.Event(), asyncio.Event()
        self.open.set()

    async def order(self, part: str):
        self.entered.set()
        await self.open.wait()
        if part == "CD404":
            raise Declined("sold out")
        self.orders.append(part)
        if part == "CD500":
            raise ConnectionResetError


def shop(folder, store):
    (folder / "order.yaml").write_text(GRAPH)
    environment = {name: value for name, value in os.environ.items() if name.startswith(PASSED_ON)}
    environment["HANDRAIL_DATA_DIR"] = str(folder / "data")
    return Handrail(folder, tools=[store.order], field_types={"sku": sku}, environment=environment)


@pytest.fixture(scope="module")
async def handrail(tmp_path_factory):
    async with shop(tmp_path_factory.mktemp("shop"), Store()) as opened:
        yield opened


async def converse(handrail, *messages):
    session_id = None
    for message in messages:
        reply = await handrail.turn(message, token=handrail.token("ada"), session_id=session_id)
        session_id = reply.session_id
    return reply


@pytest.mark.parametrize(
    ("messages", "ending"),
    [
        (["I want to order a part, ab-123"], "How many?"),
        (["I want to order a part", "it's (AB123), thanks", "2"], "Order 2 of part AB123?"),
        (["I want to order a part", "ab-123", "2", "no, make it cd-456"], "Order 2 of part CD456?"),
        (["I want to order a part", "ab 123", "2"], "Order 2 of part AB123?"),
        (["I want to order a part", "ab-123", "make it 500"], "Order 500 of part AB123?"),
        (["I want to order a part", "ab-000"], "Which part?"),
        (["I want to order a part", "zz-123"], "Which part?"),
        (["I want to order a part", "ab-1234"], "Which part?"),
    ],
)
async def test_a_custom_type_is_read_like_any_other(handrail, messages, ending):
    assert (await converse(handrail, *messages)).response.endswith(ending)


@pytest.mark.parametrize(("part", "needs_a_person"), [("cd-404", False), ("cd-500", True)])
async def test_only_a_write_that_may_have_happened_goes_to_a_person(handrail, part, needs_a_person):
    reply = await converse(handrail, "I want to order a part", part, "2", "yes")
    assert (reply.awaiting.kind == "human") == needs_a_person and "sold out" not in reply.response


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [({"message": " "}, 422, "`message` is empty"), ({"session_id": "7"}, 422, "UUID"), ({"token": "x"}, 401, "token")],
)
async def test_bad_input_is_a_refusal(handrail, arguments, status, cause):
    with pytest.raises(Refusal, match=cause) as raised:
        await handrail.turn(**{"message": "hello", "token": handrail.token("ada")} | arguments)
    assert raised.value.status == status


async def test_a_cancelled_turn_finishes_its_write_before_handrail_closes(tmp_path):
    handrail = shop(tmp_path, store := Store())
    async with handrail:
        question = await converse(handrail, "I want to order a part", "ab-123", "2")
        yes = {"token": handrail.token("ada"), "session_id": question.session_id, "idempotency_key": "k"}
        store.open.clear()
        waiting = asyncio.create_task(handrail.turn("yes", **yes))
        await store.entered.wait()
        waiting.cancel()
        await asyncio.wait([waiting])
        asyncio.get_running_loop().call_soon(store.open.set)
    assert waiting.cancelled() and store.orders == ["AB123"]
    with pytest.raises(SetupError, match="not open"):
        await handrail.turn("yes", **yes)
    async with handrail:
        assert (await handrail.turn("yes", **yes)).completed and store.orders == ["AB123"]


@pytest.mark.parametrize("host_limit", [None, 1_000_000])
def test_a_host_keeps_its_lifespan_routes_errors_and_body_limit(tmp_path, host_limit):
    @asynccontextmanager
    async def lifespan(_):
        yield {"pool": "open"}

    app, handrail = FastAPI(lifespan=lifespan, max_body_size=host_limit), shop(tmp_path, Store())
    handrail.mount(app, "/chat/")

    @app.post("/health")
    async def health(request: Request):
        raise HTTPException(418, [request.state.pool, len(await request.body())])

    large = {"message": "x" * 100_000}
    with TestClient(app) as client:
        client.headers["Authorization"] = f"Bearer {handrail.token('ada')}"
        assert client.post("/health", content=large["message"]).json() == {"detail": ["open", 100_000]}
        assert client.get("/nothing").json() == {"detail": "Not Found"}
        assert "/chat/docs lists" in client.get("/chat/nothing").json()["detail"]
        assert client.post(f"/chat{PREFIX}/message", json=large).status_code == 413
        assert (
            client.post(f"/chat{PREFIX}/message", json={"message": "Send me a spare part"}).json()["intent"] == "Order"
        )


async def test_a_host_that_skips_its_lifespan_is_told(tmp_path):
    shop(tmp_path, Store()).mount(app := FastAPI())
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://host") as client:
        response = await client.get(f"/handrail{PREFIX}/intents")
    assert response.status_code == 503 and "lifespan" in response.json()["detail"]


def test_it_is_not_mounted_over_the_hosts_own_routes(tmp_path):
    with pytest.raises(SetupError, match="everything under its path"):
        shop(tmp_path, Store()).mount(FastAPI(), "/")
