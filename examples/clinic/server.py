"""The clinic's tools, as an MCP server on stdio. Only Handrail can reach it, so it trusts `patient`."""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel

HERE = Path(__file__).parent
# Handrail counts within one session. These limits hold across all of them.
CODES_AN_HOUR, TRIES_A_CODE = 3, 3
CODE_SECONDS, GRANT_SECONDS = 600, 1800

server = MCPServer("clinic", log_level="WARNING")


class Sent(BaseModel):
    phone_ending: str


class Verdict(BaseModel):
    valid: bool
    grant: str | None = None


class Medicines(BaseModel):
    medicines: list[str]
    pharmacy: str


class Request(BaseModel):
    reference: str


@contextmanager
def _records() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(HERE / "clinic.db")) as records, records:
        records.executescript((HERE / "records.sql").read_text(encoding="utf-8"))
        records.execute("BEGIN IMMEDIATE")
        yield records


def _orderable(records: sqlite3.Connection, patient: str, grant: str) -> list[str]:
    query = "SELECT 1 FROM code WHERE patient = ? AND grant_id = ? AND sent > ?"
    if not records.execute(query, (patient, grant, time.time() - GRANT_SECONDS)).fetchone():
        raise ToolError("The grant is unknown or has expired")
    query = "SELECT name FROM medicine WHERE patient = :id EXCEPT SELECT medicine FROM request WHERE patient = :id"
    return sorted(name for (name,) in records.execute(query, {"id": patient}))


@server.tool()
def code_send(patient: str) -> Sent:
    """Makes a code that replaces the last one. The text message is written to outbox.txt."""
    with _records() as records:
        if not (found := records.execute("SELECT phone FROM patient WHERE id = ?", (patient,)).fetchone()):
            raise ToolError("This patient is not registered")
        query = "SELECT count(*) FROM code WHERE patient = ? AND sent > ?"
        if records.execute(query, (patient, time.time() - 3600)).fetchone()[0] >= CODES_AN_HOUR:
            raise ToolError("There have been too many codes")
        digits = f"{secrets.randbelow(10**6):06}"
        records.execute("INSERT INTO code (patient, digits, sent) VALUES (?, ?, ?)", (patient, digits, time.time()))
        with (HERE / "outbox.txt").open("a", encoding="utf-8") as outbox:
            print(f"To {found[0]}: your clinic code is {digits}", file=outbox)
        return Sent(phone_ending=found[0][-3:])


@server.tool()
def code_check(patient: str, code: str) -> Verdict:
    """Exchanges the latest code for a grant, once."""
    with _records() as records:
        query = """UPDATE code SET tries = tries + 1
                   WHERE id = (SELECT max(id) FROM code WHERE patient = ?)
                   AND grant_id IS NULL AND tries < ? AND sent > ? RETURNING id, digits"""
        live = records.execute(query, (patient, TRIES_A_CODE, time.time() - CODE_SECONDS)).fetchone()
        if not live or not secrets.compare_digest(live[1].encode(), code.encode()):
            return Verdict(valid=False)
        grant = secrets.token_hex(16)
        records.execute("UPDATE code SET grant_id = ? WHERE id = ?", (grant, live[0]))
        return Verdict(valid=True, grant=grant)


@server.tool()
def medicine_list(patient: str, grant: str) -> Medicines:
    """The patient's repeat medicines that are not on order."""
    with _records() as records:
        medicines = _orderable(records, patient, grant)
        (pharmacy,) = records.execute("SELECT pharmacy FROM patient WHERE id = ?", (patient,)).fetchone()
        return Medicines(medicines=medicines, pharmacy=pharmacy)


@server.tool()
def prescription_request(patient: str, grant: str, medicine: str, may_share: bool, context: Context) -> Request:
    """Orders a medicine. A repeat under the same key gets the same reference."""
    key = dict(context.request_context.meta or {})["handrail/idempotency-key"]
    with _records() as records:
        if not (made := records.execute("SELECT id FROM request WHERE request_key = ?", (key,)).fetchone()):
            if medicine not in _orderable(records, patient, grant):
                raise ToolError("This medicine cannot be ordered")
            query = "INSERT INTO request VALUES (NULL, ?, ?, ?, ?) RETURNING id"
            made = records.execute(query, (key, patient, medicine, may_share)).fetchone()
        return Request(reference=f"RX-{made[0]:04}")


if __name__ == "__main__":
    server.run()
