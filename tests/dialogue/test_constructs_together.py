"""The promises about writes and proofs, where memory, items, side exits and called graphs meet."""

from datetime import timedelta

import pytest

from handrail.dialogue.commands import Change, Pick, SetAside, SetValue
from handrail.dialogue.events import Failed
from handrail.dialogue.variables import placeholder, visible_values
from tests.support.dialogue import Talk, graph

HOLD = "{call: hold, needs_confirmation: false, save: {h: result.id}, undo: {call: release, with: {h: h}}}"


def one_node(name, actions, head="", rest=""):
    return graph(name, f"{head}\nstart: a\nnodes:\n  a: {{actions: [{actions}]}}\n  {rest}")


def visible(talk):
    run = talk.conversation.runs[-1]
    return visible_values(talk.catalog.versions[run.version], run)


def test_used_up_tries_make_no_more_calls_and_leave_nothing_remembered():
    body = """
        remember: [member]
        fields: {pin: {type: integer}}
        start: a
        nodes:
          a:
            actions: [{collect: pin}, {call: verify, effect: read, with: {pin: pin}, save: {member: result.id}}]
            validate: {check: pin == 7, otherwise: Wrong., attempts: 1, exhausted: locked}
          locked: {actions: [{confirm: Leave now}]}
    """
    talk = Talk(graph("SignIn", body))
    talk.send(pin=1)
    talk.send("restart")
    talk.send(pin=7)
    talk.send("yes")
    assert (talk.sent("verify"), talk.awaiting, talk.conversation.memory) == ([{"pin": 1}], "completed", {})


def test_a_remembered_flag_goes_with_the_account_that_it_was_for():
    body = """
        remember: [account, verified]
        fields: {account: {type: text}, pin: {type: integer}}
        start: known
        nodes:
          known: {next: [{when: verified, to: go}, ask]}
          ask: {actions: [{collect: [account, pin]}, {set: {verified: true}}], next: go}
          go: {actions: [{call: balance, effect: read, with: {of: account}}]}
    """
    talk = Talk(graph("Balance", body), start=False)
    talk.conversation.memory = {"account": "mine", "verified": True}
    talk.send(talk.start("Balance"), account="theirs")
    assert (talk.tools, talk.awaiting) == ([], "fields pin")


def test_starting_over_with_no_task_forgets_too():
    talk = Talk(one_node("A", "{say: Hi}"), start=False)
    talk.conversation.memory = {"account": "mine"}
    talk.send("restart")
    assert talk.conversation.memory == {}


LINES = """
    fields: {qty: {type: integer, validate: {check: qty <= item.max, otherwise: Too many.}}}
    start: a
    nodes:
      a:
        actions:
          - {call: lines, effect: read, save: {lines: result.lines}}
          - {choose: items, from: lines, multiple: true, label: "{{ option.id }}"}
          - {collect: qty, for_each: items}
          - confirm: "Refund {{ qty[items[0]] }} of order 2?"
          - {call: refund, for_each: items, with: {id: item.id, qty: qty}, on_error: {say: No., ask_again: qty}}
"""


def at_quantities():
    talk = Talk(graph("Refund", LINES), results={"lines": {"lines": [{"id": "a", "max": 2}, {"id": "b", "max": 2}]}})
    both = Pick("items", ",".join(option.value for option in talk.question.options))
    talk.send(both)
    return talk, both


def test_an_items_check_is_made_although_its_list_was_away():
    talk, both = at_quantities()
    assert talk.send(qty=99, idle=True).startswith("Too many.")
    talk.send(SetValue("qty", 99), Change("items"))
    assert talk.send(both).startswith("Too many.")


def test_an_items_value_is_confirmed_though_the_text_holds_its_digits_and_is_asked_again_by_itself():
    talk, _ = at_quantities()
    talk.send(qty=1)
    assert "qty (b): 2" in talk.send(qty=2)
    talk.next_call("refund", None, Failed("too many"))
    talk.send("yes")
    talk.send(qty=1)
    talk.send("yes")
    assert [(each["id"], each["qty"]) for each in talk.sent("refund")] == [("a", 1), ("b", 2), ("b", 1)]


def test_a_loop_asks_again_for_an_item_that_was_skipped():
    head, actions = "fields: {why: {type: text, optional: true}}", "{set: {xs: [1]}}, {collect: why, for_each: xs}"
    talk = Talk(one_node("A", actions + ", {confirm: Sure, declined: a}", head))
    talk.send("skip")
    talk.send("no")
    assert talk.awaiting == "fields why"


@pytest.mark.parametrize("first", ["", HOLD + ","])
def test_an_error_that_leads_round_again_repeats_no_standing_write(first):
    refunds = "{call: refund, for_each: xs, with: {id: item}, on_error: {to: fix}}"
    actions, fix = f"{{set: {{xs: [1, 2]}}}}, {{confirm: Sure}}, {first} {refunds}", "{collect: note}"
    talk = Talk(one_node("A", actions, "fields: {note: {type: text}}", f"fix: {{actions: [{fix}], next: a}}"))
    talk.next_call("refund", None, Failed("no"), Failed("no"))
    for _ in range(2):
        talk.send("yes")
        talk.send(note="again")
    talk.send("yes")
    assert ([each["id"] for each in talk.sent("refund")], talk.awaiting) == ([1, 2, 2, 2], "completed")


def test_an_error_that_leads_to_its_own_node_is_not_repeated_unasked():
    talk = Talk(one_node("A", "{call: send, needs_confirmation: false, on_error: {to: a}}"), start=False)
    talk.next_call("send", Failed("no"))
    talk.send(talk.start("A"))
    assert (talk.tools, talk.awaiting) == (["send"], "retry")
    talk.send("yes")
    assert (talk.tools, talk.awaiting) == (["send", "send"], "completed")


@pytest.mark.parametrize(
    ("after", "tools"),
    [("{say: Nothing booked.}", ["hold", "release"]), ("{confirm: Plain}, {call: book, with: {h: h}}", ["hold"])],
)
def test_a_no_releases_a_hold_unless_the_way_on_needs_it(after, tools):
    actions = f"{HOLD}, {{confirm: Insured, declined: b}}, {{call: insure, with: {{h: h}}}}"
    talk = Talk(one_node("A", actions, rest=f"b: {{actions: [{after}]}}"))
    talk.send("no")
    assert talk.tools == tools


def test_an_undo_is_sent_although_the_task_is_stuck():
    charge = "{call: charge, with: {card: card}, on_error: {ask_again: card}}"
    actions = f"{{collect: card}}, {{confirm: Sure}}, {{call: register, with: {{card: card}}}}, {HOLD}, {charge}"
    talk = Talk(one_node("A", actions, "fields: {card: {type: text}}"))
    talk.next_call("charge", Failed("no"))
    talk.send(card="1")
    talk.send("yes")
    assert (talk.tools[-1], talk.awaiting) == ("release", "human stuck")


def test_a_write_that_a_called_graph_left_standing_is_not_made_again():
    actions = f"{{confirm: Sure}}, {HOLD}, {{call: charge}}, {{call: ship, with: {{to: to}}, on_error: {{to: bad}}}}"
    ship = one_node("Ship", actions, "internal: true\ninputs: [to]", "bad: {}")
    head = "fields: {to: {type: text}, more: {type: text}}"
    talk = Talk(one_node("A", "{collect: to}, {run: Ship, with: {to: to}}, {collect: more}", head), ship)
    talk.next_call("ship", Failed("no"))
    assert talk.send(to="Oslo") == "Sure (to: Oslo)"
    talk.send("yes")
    assert "already gone through" in talk.send(to="Rome")
    assert "still stands" in talk.send("cancel")
    assert talk.tools.count("charge") == 1


def test_cancelling_undoes_what_it_can_of_a_called_graph():
    called = one_node("C", f"{{call: log, needs_confirmation: false}}, {HOLD}", "internal: true")
    talk = Talk(one_node("A", "{run: C}, {confirm: Sure}"), called)
    assert "still stands" in talk.send("cancel")
    assert talk.tools == ["log", "hold", "release"]


PRICE = one_node(
    "Price",
    "{collect: size}, {set: {price: size * 10}}",
    "internal: true\nreturns: [price]\nfields: {size: {type: integer}}",
)
BUY = one_node(
    "Buy",
    "{call: fee, effect: read, save: {fee: result.fee}}, {run: Price, save: {price: result.price * qty}},"
    " {confirm: 'Pay a fee of {{ fee }}'}, {call: buy, with: {price: price, fee: fee}}",
    "fields: {qty: {type: integer, optional: true}}",
)


def test_what_follows_from_a_called_graph_is_shown_and_kept_up_to_date():
    talk = Talk(BUY, PRICE, results={"fee": {"fee": 7}}, start=False)
    assert talk.send(talk.start("Buy"), SetAside("Price", "size", 3), qty=1) == "Pay a fee of 7 (qty: 1; size: 3)"
    talk.send(qty=5)
    talk.results["fee"] = {"fee": 8}
    assert talk.send("yes", idle=True).startswith("Pay a fee of 8")
    talk.send("yes")
    assert talk.sent("buy") == [{"price": 150, "fee": 8}]


def test_a_value_for_the_caller_waits_until_the_called_graph_returns():
    head = "fields: {day: {type: text}, more: {type: text}}"
    talk = Talk(one_node("A", "{run: Price}, {collect: day}, {collect: more}", head), PRICE)
    talk.send(SetAside("A", "day", "Friday"), size=1)
    assert (talk.values["day"], talk.awaiting) == ("Friday", "fields more")


def test_a_code_sent_to_a_new_number_must_be_given_again():
    head = r"fields: {phone: {type: text}, code: {type: text, pattern: '\d{6}', secret: true}}"
    send = "{call: send, needs_confirmation: false, repeatable: 3, with: {to: phone}}"
    verify = "{collect: code}, {call: verify, effect: read, with: {code: code}}"
    talk = Talk(one_node("A", f"{{collect: phone}}, {send}, {verify}, {{confirm: Sure}}", head))
    talk.send(phone="mine")
    talk.send(code=placeholder("code", talk.conversation.turn))
    talk.send("repeat", idle=True)
    assert (talk.tools, talk.awaiting) == (["send", "verify"], "confirmation")
    talk.send(phone="other")
    assert talk.awaiting == "fields code"


ON_FILE = one_node(
    "A",
    "{call: look, effect: read, save: {account: result}}, {collect: phone}, {collect: pin}",
    "fields: {phone: {type: phone, default: account.phone}, pin: {type: integer}}",
)


def test_a_default_from_a_look_up_is_hidden_until_it_is_said_and_then_stays():
    talk = Talk(ON_FILE, results={"look": {"phone": "+14165550123"}})
    assert visible(talk) == {}
    talk.send(phone="+14165550123")
    talk.results["look"] = {"phone": "+14165550199"}
    talk.send("repeat", idle=True)
    assert visible(talk) == {"phone": "+14165550123"}


def test_a_default_that_does_not_fit_is_asked_for():
    assert Talk(ON_FILE, results={"look": {"phone": "n/a"}}).awaiting == "fields phone"


def test_showing_one_items_value_shows_no_other():
    actions = "{set: {xs: [1, 2]}}, {call: p, effect: read, for_each: xs, with: {i: item}, save: {price: result.p}}"
    head = "fields: {why: {type: text, ask: 'Why {{ price }}'}}"
    talk = Talk(
        one_node("A", actions + ", {collect: why, for_each: xs}", head), results={"p": lambda i: {"p": i * 111}}
    )
    assert talk.reply == "Why 111" and "222" not in str(visible(talk))


def test_the_clock_does_not_stand_in_the_way_of_a_correction():
    actions = "{collect: nick}, {set: {at: now}}, {confirm: Sure}, {call: w, with: {at: at}}, {collect: more}"
    talk = Talk(one_node("A", actions, "fields: {nick: {type: text}, more: {type: text}}"))
    talk.send(nick="x")
    talk.send("yes")
    talk.now += timedelta(minutes=1)
    talk.send(nick="y")
    assert (talk.tools, talk.awaiting) == (["w"], "fields more")


def test_consent_is_for_the_graph_that_asked_and_can_be_withdrawn():
    parts = "{collect: agree}, {confirm: Sure}", "fields: {agree: {type: boolean, only_when_asked: true}}"
    talk = Talk(one_node("A", *parts), one_node("B", *parts))
    talk.send(talk.start("B"), agree=True)
    assert talk.awaiting == "fields agree"
    talk.send(agree=True)
    talk.send(agree=False)
    assert talk.awaiting == "fields agree"


def test_an_answer_to_remember_reaches_a_second_task_before_the_first_is_done():
    parts = "{collect: phone}, {collect: day}", "remember: [phone]\nfields: {phone: {type: text}, day: {type: text}}"
    talk = Talk(one_node("A", *parts), one_node("B", *parts))
    talk.send(phone="1")
    talk.send(talk.start("B"))
    assert (talk.conversation.intent, talk.awaiting) == ("B", "fields day")
