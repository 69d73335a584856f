from handrail.dialogue.commands import Change
from handrail.dialogue.events import Failed, NotSent, Unknown
from handrail.dialogue.variables import placeholder, visible_values
from tests.support.dialogue import Talk, graph

ORDER = """
    locale: en-GB
    fields:
      dish: {type: text}
      count: {type: integer, default: 1, validate: {check: count < 9, otherwise: Too many.}}
      tip: {type: money, optional: true, default: count * 2}
      who: {type: text, from_token: sub}
      agrees: {type: boolean, only_when_asked: true}
    start: a
    nodes:
      a:
        actions:
          - collect: [dish, count, tip, agrees]
          - set: {food: count * 7.5, total: food + tip}
          - confirm: "{{ count }} {{ dish }} and {{ tip }} make {{ total | money }}?"
          - {call: order, with: {who: who, dish: dish, total: total}}
"""


def ordering():
    talk = Talk(graph("Order", ORDER))
    talk.send(dish="soup")
    talk.send("skip")
    talk.send(agrees=True)
    return talk


def test_defaults_and_computed_values_reach_the_confirmation_and_the_write():
    talk = ordering()
    assert talk.reply == "1 soup and £2.00 make £9.50?"
    talk.send("yes")
    assert talk.sent("order") == [{"who": "ada", "dish": "soup", "total": 9.5}]


def test_a_default_gives_way_to_a_value_and_what_follows_from_it_is_worked_out_again():
    assert ordering().send(count=3) == "3 soup and £6.00 make £28.50?"


def test_a_default_that_is_not_wanted_is_asked_for():
    talk = ordering()
    talk.send(Change("count"))
    assert talk.awaiting == "fields count"


def test_no_message_sets_what_the_token_fills():
    talk = ordering()
    talk.send(who="mallory")
    assert talk.values["who"] == "ada"


def test_consent_is_taken_only_as_the_answer_to_its_question():
    talk = Talk(graph("Order", ORDER))
    talk.send(dish="soup", tip=0, agrees=True)
    assert talk.awaiting == "fields agrees"


def test_an_answer_does_not_undo_the_branch_that_asked_for_it():
    body = """
        fields: {email: {type: email, optional: true}}
        start: a
        nodes:
          a: {next: [{when: not email, to: ask}, end]}
          ask: {actions: [{collect: email}, {say: Noted.}], next: end}
          end: {actions: [{say: Bye.}]}
    """
    assert Talk(graph("Mail", body)).send(email="a@example.com") == "Noted. Bye."


SIGN_IN = r"""
    fields:
      phone: {type: phone}
      code: {type: text, pattern: '\d{4}', secret: true}
      note: {type: text}
    start: a
    nodes:
      a:
        actions:
          - collect: phone
          - {call: send_code, needs_confirmation: false, repeatable: 3, with: {phone: phone}}
          - collect: code
          - {call: verify, effect: read, with: {phone: phone, code: code}, save: {valid: result.valid}}
        validate: {check: valid, otherwise: Wrong code., attempts: 2, exhausted: locked}
        next: b
      b: {actions: [{collect: note}, {confirm: "Save it?"}, {call: save, with: {note: note, valid: valid}}]}
      locked: {actions: [{say: Locked.}], outcome: locked}
"""


def signing_in(valid):
    talk = Talk(graph("SignIn", SIGN_IN), results={"verify": {"valid": valid}})
    talk.send(phone="+14165550134")
    return talk


def send_code(talk):
    return talk.send(code=placeholder("code", talk.conversation.turn))


def test_a_wrong_code_is_asked_again_without_sending_another():
    talk = signing_in(False)
    assert send_code(talk).startswith("Wrong code.")
    assert (talk.awaiting, talk.tools) == ("fields code", ["send_code", "verify"])


def test_no_restart_gives_attempts_back_and_then_even_the_right_code_fails():
    talk = signing_in(False)
    send_code(talk)
    talk.send("restart")
    talk.send(phone="+14165550134")
    assert send_code(talk) == "Locked."
    assert (talk.awaiting, talk.conversation.outcome) == ("completed", "locked")


def test_a_repeatable_write_is_sent_again_on_request_up_to_its_limit():
    talk = signing_in(True)
    for _ in range(3):
        talk.send("resend")
    assert talk.tools == ["send_code"] * 3
    assert "can't send that again" in talk.reply and talk.awaiting == "fields code"
    talk.send(phone="+14165550135")
    assert talk.awaiting == "human attempts"


def test_a_repeatable_write_in_doubt_may_be_tried_again():
    talk = Talk(graph("SignIn", SIGN_IN))
    talk.next_call("send_code", Unknown())
    talk.send(phone="+14165550134")
    assert talk.awaiting == "retry"
    talk.send("yes")
    assert talk.awaiting == "fields code"


def test_a_secret_that_was_not_used_in_its_turn_is_asked_for_again():
    talk = signing_in(True)
    talk.next_call("verify", NotSent())
    send_code(talk)
    talk.send("go_on")
    assert (talk.awaiting, talk.tools.count("verify")) == ("fields code", 1)


def test_a_verified_code_outlasts_a_pause_and_a_failed_write_and_is_never_shown():
    talk = signing_in(True)
    send_code(talk)
    assert "secret" not in talk.send(note="hi", idle=True)
    talk.next_call("save", Failed())
    talk.send("yes")
    assert (talk.awaiting, talk.tools) == ("confirmation", ["send_code", "verify", "save"])
    assert "code" not in visible_values(graph("SignIn", SIGN_IN), talk.conversation.runs[0])
