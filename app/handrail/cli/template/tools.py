"""The project's tools, as an MCP server. Handrail starts it as mcp.json says."""

import json
from datetime import date
from pathlib import Path
from uuid import uuid4

from mcp.server.mcpserver import MCPServer
from pydantic import BaseModel

server = MCPServer("tools", log_level="WARNING")


class Callback(BaseModel):
    reference: str


@server.tool()
def callback_create(phone: str, day: date) -> Callback:
    """Adds a request to callbacks.jsonl."""
    reference = f"CB-{uuid4().hex[:6].upper()}"
    with Path(__file__).with_name("callbacks.jsonl").open("a", encoding="utf-8") as file:
        print(json.dumps({"reference": reference, "phone": phone, "day": day.isoformat()}), file=file)
    return Callback(reference=reference)


if __name__ == "__main__":
    server.run()
