"""A small shop, served by assembled services and a real MCP server, for tests of everything around the engine."""

import json
from contextlib import asynccontextmanager
from dataclasses import replace

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from sqlalchemy import select

from handrail.assembly import assemble
from handrail.settings import Settings
from handrail.turns.messages import TurnRequest
from tests.support.tool_servers import Gate, hosting

GRAPH = """
name: Order
description: Order a cake
permissions: [order:write]
examples: [I want to order a cake, Could you bake me a birthday cake?]
fields:
  inscription: {type: text, verbatim: true, ask: "What should it say?"}
start: order
nodes:
  order:
    actions:
      - collect: [inscription]
      - call: quote
        effect: read
        with: {inscription: inscription}
        save: {price: result.price, internal: result.internal}
      - confirm: "{{ inscription }} for {{ price }}?"
      - call: reserve
        effect: idempotent
        with: {inscription: inscription}
        save: {reservation: result.id}
        undo: {call: release, with: {id: reservation}}
      - call: charge
        with: {reservation: reservation, currency: "'CAD'"}
        save: {receipt: result.receipt}
    next: done
  done:
    actions:
      - say: Your receipt is {{ receipt }}.
"""


class Customer:
    def __init__(self, services, caller, session_id=None):
        self.services, self.caller, self.session_id = services, caller, session_id

    async def say(self, message, key=None, **fields):
        request = TurnRequest(message=message, **{"session_id": self.session_id} | fields)
        reply = await self.services.turns.take(self.caller, request, key)
        self.session_id = reply.session_id
        return reply

    async def reach_confirmation(self, inscription="Happy birthday Zelda"):
        await self.say("I want to order a cake", intent="Order")
        reply = await self.say(inscription)
        assert reply.awaiting.kind == "confirmation"
        return reply

    def at(self, services):
        return Customer(services, self.caller, self.session_id)

    async def status(self):
        return await self.services.inspector.status(self.caller, self.session_id)

    async def rows(self, table):
        query = select(table).where(table.c.session_id == self.session_id).order_by(*table.primary_key)
        return await self.services.database.run(lambda connection: connection.execute(query).all())


async def sign_in(services, sub="zoe", permissions=("order:write", "handrail:inspect"), **claims):
    authenticator = services.authenticator
    return Customer(services, await authenticator.authenticate(authenticator.issue(sub, 600, permissions, **claims)))


def hurry(services, **timing):
    services.turns.timing = replace(services.turns.timing, **timing)


class Shop:
    def __init__(self, folder):
        self.folder, self.calls, self.gates, self.failing = folder, [], {}, set()
        self.quoted = {"price": 25, "internal": "margin-of-nine"}

    def keys(self, tool):
        return [key for name, key in self.calls if name == tool]

    def hold(self, tool):
        """The tool's next call waits at the gate."""
        self.gates[tool] = Gate()
        return self.gates[tool]

    def open(self, environment):
        return assemble(Settings(environment, self.folder))

    async def _run(self, tool, context):
        self.calls.append((tool, context.request_context.meta.get("handrail/idempotency-key")))
        if gate := self.gates.pop(tool, None):
            await gate.hold()
        if tool in self.failing:
            raise ToolError("The card of Zelda Quill was declined")

    async def quote(self, inscription: str, context: Context):
        await self._run("quote", context)
        return json.dumps(self.quoted)

    async def reserve(self, inscription: str, context: Context):
        await self._run("reserve", context)
        return {"id": "reservation-1"}

    async def release(self, id: str, context: Context):
        await self._run("release", context)

    async def charge(self, reservation: str, currency: str, context: Context):
        await self._run("charge", context)
        return {"receipt": "receipt-1"}


@asynccontextmanager
async def running_shop(folder):
    shop = Shop(folder)
    async with hosting("current", shop.quote, shop.reserve, shop.release, shop.charge) as shop.host:
        folder.mkdir()
        (folder / "order.yaml").write_text(GRAPH)
        (folder / "mcp.json").write_text(
            json.dumps({"mcpServers": {"shop": {"url": shop.host.url, "forwardToken": True}}})
        )
        yield shop
