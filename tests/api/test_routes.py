from contextlib import nullcontext
from uuid import uuid4

import httpx
import pytest

from handrail.api.app import create_app
from handrail.api.routes import PREFIX
from tests.support.shop import running_shop
from tests.support.tool_servers import Loopback

pytestmark = pytest.mark.anyio
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
async def served(tmp_path_factory):
    folder, server = tmp_path_factory.mktemp("served"), Loopback()
    async with running_shop(folder / "graphs") as shop, shop.open({"HANDRAIL_DATA_DIR": str(folder)}) as services:
        await server.serve(create_app(lambda: nullcontext(services)))
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{server.port}{PREFIX}", timeout=60) as client:
            yield client, services
        await server.stop()


@pytest.fixture
def bearer(served):
    return lambda *permissions, sub="zoe": {
        "Authorization": f"Bearer {served[1].authenticator.issue(sub, 600, permissions)}"
    }


@pytest.fixture
def client(served, bearer):
    served[0].headers.update(bearer("order:write", "handrail:inspect"))
    return served[0]


@pytest.fixture
async def session_id(client):
    return (await client.post("/message", json={"message": "A cake", "intent": "Order"})).json()["sessionId"]


def assert_problem(response, status, cause):
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert response.json().keys() == {"type", "title", "status", "detail"}
    assert response.json()["status"] == status
    assert cause in response.json()["detail"]


async def test_a_conversation_runs_to_its_end_in_either_spelling(client, session_id):
    asked = (await client.post("/message", json={"message": "Well done", "sessionId": session_id})).json()
    assert asked["awaiting"] == {"kind": "confirmation", "values": {"inscription": "Well done", "price": 25}}
    yes = {"message": "yes", "session_id": session_id, "reply_to": asked["turn"], "user_id": "ignored"}
    done = (await client.post("/message", json=yes, headers={"Idempotency-Key": session_id})).json()
    assert done.items() >= {"endReason": "completed", "conversationEnded": True, "awaiting": None}.items()
    assert done.keys() == asked.keys() >= {"response", "intent", "currentNode", "requiresUserInput", "completed"}
    assert (await client.post("/message", json=yes, headers={"Idempotency-Key": session_id})).json() == done
    assert_problem(await client.post("/message", json=yes), 409, "has ended")


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        (b'"text": "hi"', 422, "`message`: Field required"),
        (b'"message": " "', 422, "`message` is empty"),
        (b'"message": 5', 422, "`message`"),
        (b'"message": "a\\u0000"', 422, "NUL"),
        (b'"message": "\\ud83d"', 422, "`message`"),
        (b'"message": "%s"' % (b"a" * 4001), 422, "4000 characters"),
        (b'"message": "%s"' % (b"a" * 70_000), 413, "too large"),
        (b'"message": "caf\xe9"', 400, "UTF-8"),
        (b'"message": "hi",', 422, "not valid JSON"),
        (b'"message": ' + b"[" * 50_000, 400, "nested too deeply"),
        (b'"message": "hi", "reply_to": 9', 422, "the last turn was 1"),
        (b'"message": "hi", "reply_to": NaN', 422, "`reply_to`"),
        (b'"message": "hi", "timezone": "Toronto"', 422, "IANA"),
        (b'"message": "hi", "timezone": "\\ud83d"', 422, "`timezone`"),
        (b'"message": "hi", "intent": "order"', 422, "Did you mean `Order`?"),
        (b'"message": "hi", "chat_session_id": "7"', 422, "`chat_session_id`"),
    ],
    ids=lambda value: ascii(value)[:40],
)
async def test_a_bad_body_gets_its_cause_and_changes_nothing(client, session_id, fields, status, cause):
    before = (await client.get(f"/session/{session_id}/status")).json()
    body = b'{"session_id": "%s", %s}' % (session_id.encode(), fields)
    assert_problem(await client.post("/message", content=body, headers=JSON), status, cause)
    assert (await client.get(f"/session/{session_id}/status")).json() == before


async def test_a_body_that_is_not_a_json_object_is_told_what_to_send(client):
    for body in ({"data": {"message": "hi"}}, {"content": '{"message": "hi"}'}, {"json": ["hi"]}, {"headers": JSON}):
        assert_problem(await client.post("/message", **body), 422, "Content-Type: application/json")


async def test_a_body_without_a_stated_length_is_limited_too(client):
    async def chunks():
        for _ in range(10):
            yield b" " * 10_000

    assert_problem(await client.post("/message", content=chunks(), headers=JSON), 413, "too large")


async def test_a_wrong_address_or_method_is_named(client, bearer, session_id):
    assert_problem(await client.get("/messages"), 404, "nothing at")
    assert_problem(await client.get("/message"), 405, "Use POST")
    assert_problem(await client.get("/session/7/status"), 404, "UUID")
    assert_problem(await client.get(f"/session/{session_id}/status", headers=bearer(sub="max")), 404, "no such session")
    assert_problem(await client.post("/message", json={"message": "hi", "session_id": str(uuid4())}), 404, "no such")
    assert_problem(await client.get("/intent/Refund/graph"), 404, "no such intent")
    assert_problem(await client.post("/guest"), 404, "Guest access is off")


@pytest.mark.parametrize("header", ["", "Basic em9lOg==", "Bearer nonsense"])
async def test_every_route_wants_a_token(client, session_id, header):
    routes = [("GET", f"/session/{session_id}/status"), ("GET", "/intents"), ("GET", "/intent/Order/graph")]
    for method, path in [("POST", "/message"), *routes]:
        response = await client.request(method, path, json={"message": "hi"}, headers={"Authorization": header})
        assert_problem(response, 401, "token")
        assert response.headers["www-authenticate"] == "Bearer"


async def test_permissions_decide_what_is_listed_started_and_shown(client, bearer):
    assert [intent["name"] for intent in (await client.get("/intents")).json()["intents"]] == ["Order"]
    assert (await client.get("/intents", headers=bearer())).json() == {"count": 0, "intents": []}
    start = {"message": "A cake", "intent": "Order"}
    assert_problem(await client.post("/message", json=start, headers=bearer()), 403, "order:write")
    assert_problem(await client.get("/intent/Order/graph", headers=bearer("order:write")), 403, "handrail:inspect")
    graph = (await client.get("/intent/Order/graph")).json()["graph"]
    assert [node["id"] for node in graph["nodes"]] == ["order", "done"]
    assert graph["nodes"][0]["actions"][1]["with"] == {"inscription": "inscription"}


async def test_the_api_describes_its_bodies_and_its_problems(client):
    document = (await client.get(client.base_url.join("/openapi.json"))).json()
    schemas = document["components"]["schemas"]
    assert schemas["TurnRequest"]["properties"].keys() >= {"message", "session_id", "chat_session_id", "reply_to"}
    assert set(schemas["TurnReply"]["required"]) >= {"sessionId", "endReason", "awaiting"}
    for operation in (operation for path in document["paths"].values() for operation in path.values()):
        for status, response in operation["responses"].items():
            assert status < "400" or list(response["content"]) == ["application/problem+json"]
