import pytest

from handrail.dialogue.commands import Change, Clarify, End, Feeling, SetValue, Unclear
from handrail.graphs.expressions import Text
from tests.support.dialogue import CRASH, Talk, graph
from tests.support.sample_graphs import (
    DAY,
    OTHER_DAY,
    PARCEL,
    TRIP,
    VISIT,
    talk_about,
    visit_at_choice,
    visit_at_confirmation,
)

WHICH_DAY = Unclear("day", "ambiguous", (DAY, OTHER_DAY))


def test_a_correction_is_read_back_and_repeats_only_the_look_up_that_used_it():
    talk = visit_at_choice()
    assert talk.send(day=OTHER_DAY).startswith("Okay, Wednesday, January 13")
    talk.send(note="Knock")
    assert talk.tools == ["open_account", "slots", "slots"]


def test_a_choice_and_a_change_in_one_message_both_count():
    talk = visit_at_choice()
    talk.send(SetValue("note", "Knock"), talk.option(2))
    assert talk.question.values.items() >= {"note": "Knock", "slot": {"time": "14:00"}}.items()


def test_going_back_asks_for_each_earlier_answer_in_turn():
    talk = visit_at_confirmation()
    for question in ("choice slot", "fields note", "fields day", "fields name"):
        talk.send("go_back")
        assert talk.awaiting == question
    assert talk.send("go_back") == "We're at the first question. Your name?"


def test_a_no_asks_what_to_change():
    talk = visit_at_confirmation()
    assert talk.send("no") == "What would you like to change?"
    assert talk.send(Change("day")) == "Which day?"


@pytest.mark.parametrize("order", [1, -1])
def test_a_no_with_the_new_value_needs_no_such_question(order):
    talk = visit_at_confirmation()
    talk.send(*["no", SetValue("note", "Knock")][::order])
    assert (talk.awaiting, talk.question.values["note"]) == ("confirmation", "Knock")


def test_a_yes_to_what_to_change_confirms_nothing():
    talk = visit_at_confirmation()
    talk.send("no")
    talk.send("yes")
    assert (talk.writes, talk.awaiting) == (["open_account"], "confirmation")


def test_starting_over_undoes_and_forgets():
    talk = visit_at_confirmation()
    assert talk.send("restart") == "Okay, let's start again. Your name?"
    assert (talk.writes, talk.values) == (["open_account", "close_account"], {})


def test_starting_over_is_declined_after_a_final_write():
    talk = talk_about(TRIP)
    talk.send(city="Oslo")
    talk.send("yes")
    assert "already gone through" in talk.send("restart")


def test_repeating_says_the_graphs_words_again():
    talk = talk_about(VISIT)
    assert talk.send("why") == talk.send("repeat") == "It goes on the booking. Your name?"


@pytest.mark.parametrize("pause", ["repeat", "hold_on"])
@pytest.mark.parametrize("aside", ["no", WHICH_DAY, Clarify(("visit", "trip"))], ids=str)
def test_a_pause_stays_at_a_question_that_was_asked_in_place_of_the_graphs(aside, pause):
    talk = visit_at_confirmation(TRIP)
    talk.send(aside)
    question = talk.question
    talk.send(pause)
    assert talk.question == question


def test_holding_on_does_not_ask_again():
    assert visit_at_confirmation().send("hold_on") == "Of course, take your time."


def test_holding_on_never_hides_a_confirmation_that_has_changed():
    assert "note: Knock" in visit_at_confirmation().send("hold_on", note="Knock")


def test_why_has_an_answer_where_the_author_wrote_none():
    assert talk_about(TRIP).send("why").startswith("I need it for this request: The trip task.")
    assert visit_at_confirmation().send("why").startswith("I check the details")


def test_only_an_optional_field_can_be_skipped():
    talk = talk_about(VISIT)
    assert talk.send("skip") == "I do need that to go on. Your name?"
    assert talk.send(name="Ada", day=DAY) == 'Any note? You can also say "skip".'
    talk.send("skip")
    talk.pick(1)
    talk.send("yes")
    assert talk.sent("reserve")[0]["note"] is None


@pytest.mark.parametrize("act", ["greeting", "thanks", "small_talk", "question"])
def test_small_talk_is_answered_and_is_no_strike(act):
    talk = talk_about(VISIT)
    assert talk.send(act).endswith(" Your name?")
    assert (talk.conversation.strikes, talk.conversation.misses) == (0, 0)


def test_empathy_comes_first():
    assert talk_about(VISIT).send("thanks", Feeling("urgent")).startswith("I understand that this is urgent")


def test_capabilities_are_only_what_the_caller_may_start():
    guarded = graph("audit", "permissions: audit\nstart: a\nnodes: {a: {}}")
    reply = Talk(VISIT, guarded, start=False).send("capabilities")
    assert reply == "Here is what I can do:\n- The visit task\nWhat can I help you with?"


def test_clarifying_offers_the_graphs_and_keeps_the_message():
    talk = Talk(VISIT, TRIP, start=False)
    assert talk.send(Clarify(("visit", "trip"), "for Friday")).endswith("\n1. The visit task\n2. The trip task")
    assert talk.question.about == "for Friday"


def test_an_ambiguous_value_is_asked_about():
    talk = talk_about(VISIT)
    assert talk.send(WHICH_DAY).startswith("Do you mean Tuesday, January 12")
    assert talk.question.candidates == (DAY, OTHER_DAY)


def test_another_task_is_done_first_and_this_one_comes_back_with_fresh_look_ups():
    talk = visit_at_confirmation(PARCEL)
    talk.send("yes", talk.start("parcel"), city="Oslo", express=False)
    talk.pick(1)
    assert "your other request: The visit task." in talk.send("yes")
    assert talk.tools[-2:] == ["ship", "slots"]
    assert (talk.awaiting, talk.sent("reserve")) == ("confirmation", [])


def test_asking_for_the_earlier_task_returns_to_it_with_fresh_look_ups():
    talk = visit_at_confirmation(TRIP)
    talk.send(talk.start("trip"))
    talk.send(talk.start("visit"))
    assert (talk.tools.count("slots"), talk.awaiting) == (2, "confirmation")


def test_two_tasks_in_one_message_are_done_in_order():
    talk = talk_about(VISIT, TRIP, start=False)
    assert talk.send(talk.start("visit"), talk.start("trip", "later")) == "Your name?"
    talk.send("cancel")
    assert talk.awaiting == "fields city"


def test_a_task_instead_of_this_one_undoes_this_one():
    talk = visit_at_choice(TRIP)
    talk.send(talk.start("trip", "instead"))
    assert (talk.tools[-1], len(talk.conversation.runs)) == ("close_account", 1)


@pytest.mark.parametrize("aside", ["no", WHICH_DAY], ids=str)
def test_a_question_about_one_task_is_not_asked_in_another(aside):
    talk = visit_at_confirmation(TRIP)
    talk.send(aside, talk.start("trip"))
    assert talk.awaiting == "fields city"


def test_a_cancel_sent_again_after_a_crash_cancels_one_task():
    held = graph(
        "hold",
        """
        start: a
        nodes:
          a:
            actions:
              - {call: hold, needs_confirmation: false, undo: {call: free, effect: idempotent}}
              - confirm: Keep it?
        """,
    )
    talk = talk_about(VISIT, held)
    talk.send(talk.start("hold"))
    talk.next_call("free", CRASH, CRASH)
    for _ in range(3):
        talk.send("cancel")
    assert talk.awaiting == "fields name"


def test_a_person_takes_over_on_request_until_the_user_carries_on():
    talk = talk_about(VISIT)
    talk.send("person")
    talk.send(name="Ada")
    assert (talk.awaiting, talk.values) == ("human requested", {})
    assert talk.send("go_on") == "Your name?"


def test_a_cancel_beside_a_request_for_a_person_still_undoes():
    talk = visit_at_choice()
    talk.send("cancel", "person")
    assert (talk.tools[-1], talk.awaiting) == ("close_account", "human requested")


def test_a_person_is_offered_after_three_misses_in_a_row():
    talk = talk_about(VISIT)
    assert ["talk to a person" in talk.send("not_understood") for _ in range(3)] == [False, False, True]
    assert talk.send(name="Ada") == "Which day?"


def test_an_ending_at_a_boundary_leaves_writes_standing():
    talk = visit_at_choice()
    talk.send("off_topic")
    talk.send(End("off_topic"))
    assert (talk.conversation.strikes, talk.writes, talk.awaiting) == (1, ["open_account"], "off_topic")


def test_a_graphs_wording_outranks_the_projects_which_outranks_the_built_in():
    own = graph("ask", "wording: {thanks: Merci.}\nstart: a\nnodes: {a: {actions: {confirm: 'Oui?'}}}")
    talk = Talk(own, wording={"thanks": Text.of("Cheers."), "greeting": Text.of("Salut.")})
    assert talk.send("greeting", "thanks") == "Salut. Merci. Oui?"
