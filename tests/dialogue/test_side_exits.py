from handrail.dialogue.events import Failed, Unknown
from tests.support.dialogue import Talk
from tests.support.sample_graphs import PAY


def paying(*outcomes):
    talk = Talk(PAY)
    talk.send(card="visa")
    talk.next_call("charge", *outcomes)
    return talk


def test_a_known_error_gets_its_own_words_and_question_and_a_new_yes():
    talk = paying(Failed("card declined: 51"))
    assert talk.send("yes") == "That card was declined. What is the card?"
    talk.send(card="amex")
    assert (talk.writes, talk.awaiting) == (["hold", "charge", "release"], "confirmation")
    talk.send("yes")
    assert (talk.sent("charge")[-1], talk.conversation.outcome) == ({"card": "amex"}, "paid")


def test_an_error_may_lead_to_a_person_with_a_reason_after_the_node_is_undone():
    talk = paying(Failed("stolen"))
    assert talk.send("yes") == "Someone will call you."
    assert (talk.writes, talk.awaiting) == (["hold", "charge", "release"], "human fraud")


def test_a_change_after_an_error_path_starts_the_node_again_with_a_new_yes():
    talk = paying(Failed("over the limit"))
    talk.send("yes")
    talk.send(card="amex")
    talk.send("yes")
    assert talk.writes == ["hold", "charge", "release", "hold", "charge"]


def test_other_errors_and_unknown_outcomes_keep_the_usual_rules():
    talk = paying(Failed("oops"), Unknown())
    assert "didn't go through" in talk.send("yes")
    talk.send("yes")
    assert talk.awaiting == "human unknown_outcome"


def test_a_no_takes_the_declined_path_which_a_pause_does_not_reverse():
    talk = paying()
    talk.send("no")
    talk.send("repeat", idle=True)
    assert talk.send(note="too dear") == "Noted."
    assert (talk.writes, talk.conversation.outcome) == ([], "unpaid")


def test_a_no_with_a_correction_is_a_correction():
    assert paying().send("no", card="amex") == "Pay with amex?"
