import shutil
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from datetime import datetime
from pathlib import Path

import pytest

from handrail import Handrail

pytestmark = pytest.mark.anyio
EXAMPLES = Path(__file__).parents[2] / "examples"
WEDNESDAY = datetime.fromisoformat("2027-01-06T10:00Z")


class Example:
    def __init__(self, folder, handrail):
        self.folder, self.handrail = folder, handrail

    async def say(self, *messages, after=None, sub="ada"):
        for message in messages:
            session = after and after.session_id
            after = await self.handrail.turn(message, token=self.handrail.token(sub), session_id=session)
        return after

    def records(self, query):
        with closing(sqlite3.connect(self.folder / f"{self.folder.name}.db")) as records:
            return records.execute(query).fetchall()


@asynccontextmanager
async def running(name, tmp_path, environment):
    folder = shutil.copytree(EXAMPLES / name, tmp_path / name, ignore=shutil.ignore_patterns("*.db", "outbox.txt"))
    environment = environment | {"HANDRAIL_PYTHON": sys.executable}
    async with Handrail(folder, environment=environment, now=WEDNESDAY) as handrail:
        yield Example(folder, handrail)


async def test_the_clinic_takes_its_latest_code_once_and_limits_codes_across_sessions(tmp_path, sqlite_environment):
    async with running("clinic", tmp_path, sqlite_environment) as clinic:
        asked = await clinic.say("I need a refill", "send it again")
        old, new = (line.split()[-1] for line in (clinic.folder / "outbox.txt").read_text().splitlines())
        assert "That code is wrong" in (await clinic.say(old, after=asked)).response
        assert (await clinic.say(f"It's {new}", "the inhaler", "yes", "yes", after=asked)).outcome == "ordered"
        assert clinic.records("SELECT patient, medicine, may_share FROM request") == [("ada", "Salbutamol inhaler", 1)]
        assert "That code is wrong" in (await clinic.say("I need a refill", new)).response
        assert (await clinic.say("I need a refill")).outcome == "locked"
        assert (await clinic.say("I need a refill", sub="bo")).awaiting.reason == "unregistered"
    with closing(sqlite3.connect(next((tmp_path / "data").glob("handrail*.db")))) as sessions:
        stored = "\n".join(sessions.iterdump())
    assert "It''s [secret]" in stored and f"s {new}" not in stored and f'"{new}"' not in stored


async def test_the_shop_refunds_each_of_the_callers_items_once(tmp_path, sqlite_environment):
    opening = "I sent back SO-10482 last Friday, and paid £3.20 postage"
    async with running("shop", tmp_path, sqlite_environment) as shop:
        assert "I can't find SO-10482" in (await shop.say(opening, sub="bo")).response
        rival = await shop.say(opening, "1 and 2", "broken", "broken")
        done = await shop.say(opening, "all of them", "broken", "unwanted", "too small", "remove the lamp", "yes")
        assert "£70.85" in done.response
        refused = await shop.say("yes", after=rival)
        assert [option.label for option in refused.awaiting.options] == ["desk lamp"]
        assert shop.records("SELECT posted, postage_pence FROM parcel") == [("2027-01-01", 320)]
        assert shop.records("SELECT name, reason, refund_pence FROM line WHERE parcel") == [
            ("blue mug", "unwanted", 765),
            ("wool jumper", "wrong size", 6000),
        ]
