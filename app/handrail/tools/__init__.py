"""The MCP client: which servers there are, what tools they have, and what became of a call."""
