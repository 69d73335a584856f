import asyncio
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from handrail.assembly import assemble
from handrail.settings import Settings
from tests.support.shop import sign_in

pytestmark = pytest.mark.anyio
MONDAY = datetime.fromisoformat("2027-01-04T09:00-05:00")
SARAH, HOME = "I'm Sarah, 416-555-1234", "123 Main St, Toronto"
NEW = ("I need a plumber", SARAH, HOME, "The sink leaks", "Wednesday", "9 am")
BACK = ("I need a plumber", SARAH, "The tap drips", "Thursday", "9 am")


class Demo:
    def __init__(self, services, settings):
        self.services, self.settings = services, settings

    async def chat(self, *messages, sub="sarah", **claims):
        customer = await sign_in(self.services, sub, self.services.guest_permissions, **claims)
        return customer, [await customer.say(message) for message in messages]

    def records(self, query):
        with closing(sqlite3.connect(self.settings.data_file("back-office.db"))) as records:
            return records.execute(query).fetchall()


@pytest.fixture
async def demo(sqlite_environment):
    settings = Settings(sqlite_environment, now=MONDAY)
    async with assemble(settings) as services:
        yield Demo(services, settings)


async def test_a_new_customer_books_a_visit(demo):
    _, replies = await demo.chat("I need landscaping service", SARAH, HOME, "Trim the hedge", "tomorrow", "9 am", "yes")
    assert replies[0].response == "Can I get your name and phone number?"
    assert replies[1].response == "Thanks Sarah! What's your service address?"
    assert replies[2].status_lines == ["Setting up your account..."]
    assert "123 Main St, Toronto\nSarah, (416) 555-1234" in replies[5].response
    assert replies[6].completed
    assert "Tuesday, January 5. Your booking number is TASK-0001" in replies[6].response
    assert demo.records("SELECT contact, category, description, date, time FROM booking") == [
        ("Sarah", "Landscaping", "Trim the hedge", "2027-01-05", "09:00")
    ]


async def test_off_topic_gets_a_warning_and_then_the_end(demo):
    _, (warned, ended) = await demo.chat("What's the weather tomorrow?", "Tell me a joke")
    assert "I can only help with visits" in warned.response
    assert (warned.end_reason, ended.end_reason) == (None, "off_topic")


@pytest.mark.parametrize(
    ("messages", "place"),
    [
        ([], ("123 Main St", "Toronto")),
        (["Actually it's at 9 Oak Ave, Ottawa"], ("9 Oak Ave", "Ottawa")),
        (["Actually it's at 9 Oak Ave", "Ottawa"], ("9 Oak Ave", "Ottawa")),
        (["No, the city is Ottawa", "9 Oak Ave"], ("9 Oak Ave", "Ottawa")),
        (["The address is 123 Main St"], ("123 Main St", "Toronto")),
    ],
)
async def test_a_returning_customer_is_visited_where_they_confirmed(demo, messages, place):
    await demo.chat(*NEW, "yes")
    _, replies = await demo.chat(*BACK, *messages, "yes")
    assert replies[1].response.startswith("Welcome back, Sarah!")
    assert ", ".join(place) in replies[-2].response
    assert demo.records("SELECT address, city FROM booking WHERE date = '2027-01-07'") == [place]
    assert demo.records("SELECT count(*) FROM customer") == [(1,)]


async def test_a_phone_number_finds_nobody_elses_customer(demo):
    await demo.chat(*NEW, "yes")
    for claims in ({"sub": "stranger"}, {"tenant": "other"}):
        stranger, replies = await demo.chat(*BACK[:2], **claims)
        assert replies[1].awaiting.fields == ["customer_address", "customer_city"]
        assert "Main St" not in (await stranger.status()).model_dump_json()


async def test_of_two_callers_who_want_one_slot_the_loser_is_offered_the_others(demo):
    callers = [(await demo.chat(*NEW, sub=sub))[0] for sub in ("first", "second")]
    replies = await asyncio.gather(*(caller.say("yes") for caller in callers))
    assert sorted(reply.completed for reply in replies) == [False, True]
    loser, reply = next(pair for pair in zip(callers, replies, strict=True) if not pair[1].completed)
    assert "nothing has been booked" in reply.response
    assert [option.label.split()[0] for option in reply.awaiting.options] == ["11:00", "1:00", "3:00"]
    await loser.say(reply.awaiting.options[0].value)
    assert (await loser.say("yes")).completed
    assert demo.records("SELECT time FROM booking ORDER BY time") == [("09:00",), ("11:00",)]


async def test_only_working_hours_that_lie_ahead_are_offered(demo):
    _, replies = await demo.chat(*NEW[:4], "Sunday", "today")
    assert replies[-2].response.startswith("Nobody is free on Sunday, January 10.")
    assert [option.label.split()[0] for option in replies[-1].awaiting.options] == ["11:00", "1:00"]


async def test_cancelling_removes_a_new_account_unless_it_has_been_booked_with_since(demo):
    await demo.chat(*NEW[:3], "cancel")
    assert demo.records("SELECT * FROM customer") == []
    waiting, _ = await demo.chat(*NEW[:3])
    await demo.chat(*BACK, "yes")
    assert (await waiting.say("cancel")).end_reason == "user_requested"
    assert demo.records("SELECT name FROM customer") == [("Sarah",)]


async def test_a_visit_is_moved_reported_complained_about_and_cancelled(demo):
    await demo.chat(*NEW, "yes")
    await demo.chat("I want to reschedule", SARAH, "Friday", "11 am", "yes")
    _, replies = await demo.chat("When is my appointment?", SARAH)
    assert replies[-1].response.startswith("TASK-0001: Plumbing on Friday, January 8 at 11:00 am.")
    await demo.chat("I have a complaint", SARAH, "the bill", "It came before the visit", "yes")
    assert demo.records("SELECT code, subject, details FROM complaint JOIN booking ON booking_id = id") == [
        ("TASK-0001", "the bill", "It came before the visit")
    ]
    _, replies = await demo.chat("Cancel my booking for Saturday", SARAH, "yes")
    assert replies[1].response.startswith("I can't find that among your upcoming visits.")
    assert demo.records("SELECT date, time, status FROM booking") == [("2027-01-08", "11:00", "cancelled")]


async def test_a_move_that_loses_its_new_slot_keeps_the_old_one(demo):
    await demo.chat(*NEW, "yes")
    mover, _ = await demo.chat("I want to reschedule", SARAH, "Thursday", "9 am")
    await demo.chat(*NEW[:4], "Thursday", "9 am", "yes", sub="quicker")
    reply = await mover.say("yes")
    assert [option.label.split()[0] for option in reply.awaiting.options] == ["11:00", "1:00", "3:00"]
    assert demo.records("SELECT owner, date FROM booking ORDER BY date") == [
        ("sarah", "2027-01-06"),
        ("quicker", "2027-01-07"),
    ]
