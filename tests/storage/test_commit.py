import asyncio
from uuid import uuid4

import pytest

from handrail.settings import Settings
from handrail.storage import tables
from handrail.storage.commit import Commit, commit, renew_claim
from handrail.storage.database import open_database
from handrail.storage.sessions import load_session, read_turns

pytestmark = pytest.mark.anyio
HOLDER = uuid4()


class Session:
    def __init__(self, database):
        self.database, self.id = database, uuid4()

    async def commit(self, version, by=None, claim=None, tokens=0, **turn):
        row = dict.fromkeys(["current_intent", "current_node", "end_reason"]) | {"id": self.id, "version": version}
        row |= {"status": "active", "session_context": {}, "total_agent_calls": 0, "total_mcp_calls": 0}
        if version == 1:
            row |= {"session_number": self.id.hex, "chat_session_id": None, "tenant_id": "default", "user_id": "zoe"}
        turn = {"session_id": self.id, "version": version, "turn": version, "inputs": []} | turn
        return await self.database.run(commit, Commit(row, {tables.turn: [turn]}, by or uuid4(), claim, tokens))

    async def load(self):
        return (await self.database.run(load_session, self.id, "default", "zoe", None))[0]

    async def turns(self):
        return await self.database.run(read_turns, self.id)


@pytest.fixture
async def session(environment):
    async with open_database(Settings(environment)) as database:
        session = Session(database)
        assert await session.commit(1, tokens=5)
        yield session


async def test_of_commits_on_one_version_one_wins_and_the_others_write_nothing(session):
    won = await asyncio.gather(*(session.commit(2, tokens=10, message=str(number)) for number in range(8)))
    assert sum(won) == 1
    assert [row["message"] for row in await session.turns()] == [None, str(won.index(True))]
    assert (await session.load()).model_tokens == 15
    assert not any([await session.commit(1), await session.commit(4)])


async def test_a_live_claim_admits_only_its_holder(session):
    await session.commit(2, HOLDER, claim=60)
    assert (await session.load()).is_claimed
    assert not await session.commit(3)
    assert await session.commit(3, HOLDER)
    assert not (await session.load()).is_claimed


async def test_only_its_holder_renews_a_claim_and_a_lapsed_one_admits_anyone(session):
    await session.commit(2, HOLDER, claim=-1)
    await session.database.run(renew_claim, session.id, uuid4(), 60)
    assert not (await session.load()).is_claimed
    await session.database.run(renew_claim, session.id, HOLDER, 60)
    assert (await session.load()).is_claimed
    await session.database.run(renew_claim, session.id, HOLDER, -1)
    assert await session.commit(3)
    assert not await session.commit(3, HOLDER)


async def test_a_commit_under_a_taken_request_key_leaves_no_trace(session):
    request = {"request_key": uuid4(), "request_part": 0, "request_digest": "digest"}
    assert await Session(session.database).commit(1, **request)
    assert not await session.commit(2, **request)
    assert (await session.load()).version == 1


async def test_a_nul_from_any_source_is_dropped_and_its_spelled_out_escape_is_kept(session):
    assert await session.commit(2, inputs=["a\0b", "\\u0000", "\\\0"])
    assert (await session.turns())[1]["inputs"] == ["ab", "\\u0000", "\\"]
