import pytest

from handrail.dialogue.commands import Change, Pick, Unclear
from handrail.dialogue.events import Failed, NotSent, TokenRefused, Unknown
from tests.support.dialogue import CRASH, Talk, graph
from tests.support.sample_graphs import (
    DAY,
    OTHER_DAY,
    PARCEL,
    TRANSFER,
    TRIP,
    talk_about,
    visit_at_choice,
    visit_at_confirmation,
)


def test_a_yes_covers_each_write_up_to_the_next_question():
    talk = visit_at_confirmation()
    assert talk.writes == ["open_account"]
    assert talk.send("yes") == "Booked as reserve-2."
    assert talk.sent("link") == [{"account": "open_account-1", "booking": "reserve-2"}]
    assert talk.awaiting == "completed"


def test_the_question_adds_every_answer_that_the_writes_depend_on():
    talk = visit_at_confirmation()
    assert talk.reply.startswith("Book 9:00")
    assert "day: Tuesday, January 12" in talk.reply
    assert "note: Ring twice" in talk.reply
    assert talk.question.values == {"name": "Ada", "day": DAY, "note": "Ring twice", "slot": {"time": "09:00"}}


def test_a_changed_date_voids_the_yes():
    talk = visit_at_confirmation()
    talk.send("yes", day=OTHER_DAY)
    assert talk.awaiting == "choice slot"
    assert "reserve" not in talk.tools


DOUBTS = ["no", "conditional_yes", "go_back", "hold_on", Change("note"), Unclear("note", "vague"), Pick("slot", "x")]


@pytest.mark.parametrize("doubt", DOUBTS, ids=str)
def test_a_doubt_beside_a_yes_voids_it(doubt):
    talk = visit_at_confirmation()
    talk.send(doubt, "yes")
    assert "reserve" not in talk.tools


@pytest.mark.parametrize("doubt", DOUBTS, ids=str)
def test_a_doubt_holds_back_a_write_that_waits_for_a_token(doubt):
    talk = visit_at_confirmation()
    talk.next_call("reserve", TokenRefused())
    talk.send("yes")
    talk.send(doubt)
    assert talk.tools.count("reserve") == 1


def test_a_refused_token_leaves_the_write_for_the_next_message_with_its_key():
    talk = visit_at_confirmation()
    talk.next_call("reserve", TokenRefused())
    assert "sign in again" in talk.send("yes")
    talk.send("not_understood")
    assert [call.number for call in talk.calls if call.tool == "reserve"] == [2, 2]
    assert talk.awaiting == "completed"


def test_after_an_idle_spell_a_refused_write_needs_a_new_yes():
    talk = visit_at_confirmation()
    talk.next_call("reserve", TokenRefused())
    talk.send("yes")
    talk.send("go_on", idle=True)
    assert talk.tools[-2:] == ["reserve", "slots"]
    assert talk.awaiting == "confirmation"


def test_a_choice_made_after_an_idle_spell_is_taken_and_looked_up_again():
    talk = visit_at_choice()
    talk.send(talk.option(2), idle=True)
    assert talk.tools.count("slots") == 2
    assert talk.question.values["slot"] == {"time": "14:00"}


def test_a_slot_that_went_during_an_idle_spell_is_not_booked():
    talk = visit_at_confirmation()
    talk.results["slots"] = [{"id": "late", "time": "16:00"}]
    talk.send("yes", idle=True)
    assert talk.awaiting == "choice slot"
    assert "reserve" not in talk.tools


def test_a_yes_to_one_confirmation_is_none_to_the_next():
    talk = talk_about(TRIP)
    talk.send(city="Oslo", nights=2)
    assert talk.send("yes") == "Stay 2 nights?"
    assert talk.writes == ["fly"]


def test_a_new_yes_does_not_pass_through_a_confirmation_that_was_answered_before():
    two = graph(
        "two",
        """
        fields: {size: {type: integer}}
        start: only
        nodes:
          only:
            actions:
              - collect: size
              - confirm: Order size {{ size }}?
              - {call: order, with: {size: size}, save: {order: result.id}, undo: {call: drop}}
              - confirm: Insure it?
              - {call: insure}
        """,
    )
    talk = Talk(two)
    talk.send(size=1)
    talk.send("yes")
    talk.next_call("insure", TokenRefused())
    talk.send("yes")
    talk.send(size=2)
    assert talk.send("yes") == "Insure it?"
    assert talk.writes == ["order", "insure", "drop", "order"]


@pytest.mark.parametrize("failure", [Failed(), NotSent()])
def test_a_failed_write_undoes_its_node_looks_again_and_needs_a_new_yes(failure):
    talk = visit_at_confirmation()
    talk.next_call("link", failure)
    assert "didn't go through" in talk.send("yes")
    assert talk.tools[-4:] == ["reserve", "link", "release", "slots"]
    assert talk.awaiting == "confirmation"
    talk.send("yes")
    assert talk.sent("link")[-1]["booking"] == "reserve-5"


def test_a_failed_write_leaves_what_a_write_without_an_undo_was_built_on():
    talk = talk_about(TRANSFER)
    talk.send(amount=5)
    talk.next_call("deposit", Failed())
    talk.send("yes")
    assert talk.awaiting == "confirmation"
    talk.send("yes")
    assert talk.writes == ["debit", "stamp", "deposit", "deposit", "notify"]


def test_a_failure_in_a_later_node_leaves_final_writes_alone():
    talk = talk_about(TRANSFER)
    talk.send(amount=5)
    talk.next_call("notify", Failed())
    talk.send("yes")
    talk.send("yes")
    assert talk.writes == ["debit", "stamp", "deposit", "notify", "notify"]
    assert talk.awaiting == "completed"


def test_a_failed_write_that_needs_no_yes_is_not_sent_again_in_the_same_turn():
    talk = talk_about(PARCEL)
    talk.next_call("hold_plane", Failed())
    talk.send(city="Oslo", express=True)
    assert (talk.writes, talk.awaiting) == (["hold_plane"], "retry")


def test_a_failed_read_between_the_yes_and_the_write_ends_the_yes():
    talk = talk_about(PARCEL)
    talk.send(city="Oslo", express=False)
    talk.pick(1)
    talk.next_call("quote", Unknown())
    talk.send("yes")
    talk.send("yes")
    assert (talk.writes, talk.awaiting) == ([], "confirmation")
    talk.send("yes")
    assert talk.sent("ship") == [{"city": "Oslo", "pickup": "morning", "price": 12}]


@pytest.mark.parametrize("mishap", [Unknown(), CRASH])
def test_an_unknown_outcome_goes_to_a_person_with_nothing_undone(mishap):
    talk = visit_at_confirmation()
    talk.next_call("reserve", mishap)
    for act in ("yes", "yes", "cancel"):
        talk.send(act)
    assert (talk.writes, talk.awaiting) == (["open_account", "reserve"], "human unknown_outcome")


@pytest.mark.parametrize("mishap", [Unknown(), CRASH])
def test_an_idempotent_write_is_sent_again_under_its_key(mishap):
    talk = visit_at_confirmation()
    talk.next_call("link", mishap)
    assert (talk.send("yes") or talk.send("yes")) == "Booked as reserve-2."
    assert [call.number for call in talk.calls if call.tool == "link"] == [3, 3]


def test_a_resend_that_never_left_does_not_make_the_first_send_a_failure():
    talk = visit_at_confirmation()
    talk.next_call("link", Unknown(), NotSent(), NotSent())
    talk.send("yes")
    assert "release" not in talk.tools
    assert talk.awaiting == "human unknown_outcome"


def test_a_yes_sent_again_after_a_crash_does_not_answer_the_question_that_follows_a_failure():
    talk = visit_at_confirmation()
    talk.next_call("link", CRASH, Failed())
    talk.send("yes")
    talk.send("yes", "thanks")
    assert (talk.tools.count("reserve"), talk.awaiting) == (1, "confirmation")


def test_a_change_that_arrives_after_a_crash_is_declined_if_the_write_went_through():
    talk = visit_at_confirmation()
    talk.next_call("link", CRASH)
    talk.send("yes")
    assert "already gone through" in talk.send(day=OTHER_DAY)


def test_a_changed_value_undoes_and_redoes_only_the_writes_that_it_affects():
    talk = visit_at_confirmation()
    talk.send(name="Grace")
    assert talk.tools == ["open_account", "slots", "close_account", "open_account"]
    assert talk.sent("close_account") == [{"id": "open_account-1"}]
    assert talk.values["account"] == "open_account-3"


def test_a_change_to_a_final_write_is_declined_and_a_later_answer_can_still_change():
    talk = talk_about(TRIP)
    talk.send(city="Oslo", nights=2)
    talk.send("yes")
    assert "talk to a person" in talk.send(city="Rome")
    assert talk.send(nights=3) == "Stay 3 nights?"
    assert (talk.values["city"], talk.writes) == ("Oslo", ["fly"])


def test_a_confirmed_write_is_redone_only_after_a_new_yes():
    talk = talk_about(TRIP)
    talk.send(city="Oslo", nights=2)
    talk.send("yes")
    talk.send("yes")
    talk.send(nights=3)
    assert talk.writes == ["fly", "stay"]
    talk.send("yes")
    assert talk.writes == ["fly", "stay", "vacate", "stay"]


def test_cancelling_undoes_what_is_not_final_and_says_what_stands():
    talk = talk_about(TRIP)
    talk.send(city="Oslo", nights=2)
    talk.send("yes")
    talk.send("yes")
    assert "still stands" in talk.send("cancel")
    assert (talk.writes, talk.awaiting) == (["fly", "stay", "vacate"], "user_requested")


@pytest.mark.parametrize(("mishap", "reason"), [(Failed(), "undo_failed"), (Unknown(), "unknown_outcome")])
def test_an_undo_that_goes_wrong_goes_to_a_person(mishap, reason):
    talk = visit_at_confirmation()
    talk.next_call("close_account", mishap)
    talk.send("cancel")
    assert talk.awaiting == f"human {reason}"


def test_a_person_can_be_had_while_an_undo_waits_for_a_token():
    talk = visit_at_confirmation()
    talk.next_call("close_account", TokenRefused(), TokenRefused())
    talk.send("cancel")
    talk.send("person")
    assert talk.awaiting == "human requested"


FAULTY = """
    start: only
    nodes:
      only:
        actions:
          - confirm: Sure?
          - {call: order, save: {order: result.id}, undo: {call: drop, with: {id: %s}}}
          - say: Order {{ %s }}.
    """


def test_a_write_stands_when_its_undo_cannot_be_worked_out():
    talk = Talk(graph("order", FAULTY % ("order + 1", "order")))
    assert talk.send("yes") == "Order order-1."
    assert [note.detail for note in talk.notes if note.what == "error"] == ["`order + 1` raised TypeError"]


def test_an_error_after_a_write_says_that_the_write_stands():
    talk = Talk(graph("order", FAULTY % ("order", "order + 1")))
    assert "still stands" in talk.send("yes")
    assert (talk.writes, talk.awaiting) == (["order"], "error")
