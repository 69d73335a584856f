"""Conversations through the whole application, with a fake model and tools that answer as a test tells them to."""

from contextlib import asynccontextmanager, nullcontext
from datetime import UTC, datetime
from unittest.mock import patch

import httpx
import pytest
from mcp.server import MCPServer

from handrail.api.app import create_app
from handrail.assembly import assemble
from handrail.settings import Settings
from handrail.tools.server import InProcess
from tests.support.fake_openai import fake_openai
from tests.support.server import PREFIX

KEY = "sk-for-tests-only"
WEDNESDAY = datetime(2027, 1, 6, 10, tzinfo=UTC)

TABLE = """
name: Table
description: Reserve a table
examples: [Book a table, I need a table for dinner, Can I make a restaurant reservation?]
fields:
  guests: {type: integer, label: number of guests, ask: "For how many people?"}
  day:
    type: date
    ask: Which day?
    validate: {check: day >= today, otherwise: That day has passed.}
start: reserve
nodes:
  reserve:
    actions:
      - collect: [guests, day]
      - confirm: "A table for {{ guests }} on {{ day }}?"
      - {call: reserve, with: {guests: guests, day: day}, save: {code: result.code}}
      - say: Reserved.
"""


@pytest.fixture
def model():
    with fake_openai(KEY) as server:
        yield server


class Chat:
    def __init__(self, site, **claims):
        self._site, self.session_id = site, None
        self.headers = site.headers(**{"permissions": ["handrail:inspect"]} | claims)

    async def say(self, *messages, **options):
        """The reply to the last. The options go with the first."""
        for message in messages:
            body = {"message": message, "session_id": self.session_id} | options
            response = await self._site.http.post(f"{PREFIX}/message", json=body, headers=self.headers)
            assert response.status_code == 200, response.text
            self.session_id, options = response.json()["sessionId"], {}
        return response.json()

    async def status(self):
        response = await self._site.http.get(f"{PREFIX}/session/{self.session_id}/status", headers=self.headers)
        return response.raise_for_status().json()

    async def state(self):
        return (await self.status())["state"]

    async def logged(self, action):
        return [entry for entry in (await self.status())["logs"] if entry["agent_action"] == action]


class Site:
    """One server's graphs, tools and database. It can be started more than once."""

    def __init__(self, folder, environment):
        self._folder, self._environment = folder, environment
        self.reservations, self.result = [], {"code": "R-1"}

    def headers(self, **claims):
        return {"Authorization": f"Bearer {self.services.authenticator.issue('ada', 600, **claims)}"}

    def chat(self, **claims):
        return Chat(self, **claims)

    def _tools(self):
        server = MCPServer("restaurant", log_level=None)

        @server.tool()
        def reserve(guests: int, day: str) -> dict[str, object]:
            self.reservations.append((guests, day))
            return self.result

        @server.tool()
        def look_up() -> dict[str, object]:
            return self.result

        return {"restaurant": InProcess(server, forward_token=False)}

    @asynccontextmanager
    async def serving(self, *graphs, model=None, **settings):
        for number, source in enumerate(graphs):
            (self._folder / f"graph{number}.yaml").write_text(source)
        settings = ({"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": KEY} if model else {}) | settings
        with patch("handrail.assembly.tool_servers_of", return_value=self._tools()):
            async with assemble(Settings(self._environment | settings, self._folder, WEDNESDAY)) as self.services:
                app = create_app(lambda: nullcontext(self.services))
                client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://handrail")
                async with app.router.lifespan_context(app), client as self.http:
                    yield self


@pytest.fixture
def site(tmp_path, sqlite_environment):
    return Site(tmp_path, sqlite_environment)


@pytest.fixture
def site_on_each_database(tmp_path, environment):
    return Site(tmp_path, environment)
