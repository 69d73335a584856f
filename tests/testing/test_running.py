import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

STUBS = """\
tools:
  price_get: {result: {price: 5, open: yes}}
  order_create: {result: {code: "007"}}
tests:
"""
ORDER = "I'd like to order 2 cups of coffee for Friday"
PASSING = f"""{STUBS}\
  - name: An order
    claims: {{sub: ada}}
    turns:
      - user: {ORDER}
        expect:
          awaiting: {{kind: confirmation, values: {{cups: 2}}}}
          state: {{day: 2027-01-08, price: 5, open: true, code: null}}
          calls: [price_get]
          node: pay
      - user: yes
        expect:
          reply: Your code is 007.
          reply_lacks: sorry
          calls: [{{call: order_create, with: {{cups: 2, customer: ada}}}}]
          awaiting: null
          end_reason: completed
"""


@pytest.fixture
def run(cafe, command):
    def run(source, *options, name="a.yaml"):
        (cafe / "tests" / name).write_bytes(source.encode())
        return command("test", cafe, *options)

    return run


def test_a_run_names_what_no_test_reached_and_touches_nothing_of_the_users(run):
    os.environ.update(DATABASE_URL="not an address", OPENAI_BASE_URL="not an address")
    status, output = run("\ufeff" + PASSING.replace("\n", "\r\n"), name="a.yml")
    assert (status, output.splitlines()) == (
        0,
        [
            "ok    An order",
            "",
            "cafe/locker.yaml:8: No test reaches the node `open`.",
            "cafe/member.yaml:10: No test reaches the node `open`.",
            "cafe/order.yaml:17: No test goes from `price` to `closed`.",
            "cafe/order.yaml:20: No test reaches the node `closed`.",
            "Reached 2 of 5 nodes and 1 of 2 transitions.",
            "1 passed, 0 failed.",
        ],
    )
    assert list(Path().iterdir()) == [Path("cafe")]


def test_stubs_and_settings_shape_the_conversation(run):
    status, output = run(f"""{STUBS}\
  - name: By arguments, and then in sequence
    tools:
      price_get: [{{with: {{cups: 3}}, result: {{price: 1, open: no}}}}, {{saved: {{price: 9, open: true}}}}]
      order_create: [fault: unknown, result: {{code: B}}]
    turns:
      - {{user: "{ORDER}", expect: {{state: {{price: 9}}}}}}
      - {{user: yes, expect: {{calls: [order_create, order_create], reply_has: code is B}}}}
      - {{user: I'd like to order 3 cups of coffee for Friday, new_session: true, expect: {{reply: We are closed.}}}}
  - name: An error, and then no answer at all
    tools:
      order_create: [error: no beans, fault: unknown]
    turns:
      - user: {ORDER}
      - {{user: yes, expect: {{awaiting: confirmation, reply_lacks: beans}}}}
      - {{user: yes, expect: {{awaiting: {{reason: unknown_outcome}}}}}}
  - name: The clock, the zone and the intent
    now: 2030-05-01T23:00:00Z
    timezone: Asia/Tokyo
    intent: Order
    turns:
      - {{user: tomorrow, expect: {{state: {{day: 2030-05-03}}, intent: Order}}}}
      - {{user: 2 cups, expect: {{calls: price_get}}}}
      - {{user: thanks, idle: true, expect: {{calls: price_get}}}}
  - name: No permission
    claims: {{permissions: []}}
    turns:
      - {{user: coffee, intent: Order, expect: {{refused: 403}}}}
  - name: A new session remembers
    tools:
      locker_find: {{with: {{pin: "4321"}}, result: {{locker: 3}}}}
    turns:
      - user: Open my locker
      - user: ada@example.com
      - {{user: 4321, expect: {{outcome: opened}}}}
      - {{user: Open my locker, new_session: true, expect: {{awaiting: {{fields: pin}}}}}}
  - name: Another test does not
    turns:
      - {{user: Open my locker, expect: {{awaiting: {{fields: member}}}}}}
""")
    assert status == 0 and "5 of 5 nodes and 2 of 2 transitions.\n6 passed" in output, output


def test_every_kind_of_expectation_can_fail(run):
    wrong = {
        "reply": "Hello",
        "reply_has": "tea",
        "reply_lacks": "CUPS",
        "awaiting": "{values: {cups: 3}}",
        "state": '{cups: "2"}',
        "calls": "[{call: price_get, with: {cups: 3}}]",
        "intent": "Locker",
        "node": "closed",
        "end_reason": "completed",
        "outcome": "opened",
        "refused": "403",
    }
    keys = "".join(f"          {key}: {value}\n" for key, value in wrong.items())
    status, output = run(f"{STUBS}  - name: Wrong\n    turns:\n      - user: {ORDER}\n        expect:\n{keys}")
    assert status == 1
    assert [line for line in range(1, 30) if f"cafe/tests/a.yaml:{line}:" in output] == list(range(9, 9 + len(wrong)))
    assert "- node: closed" in output and "+ node: pay" in output
    assert f'user: {ORDER}\n        call: price_get {{"cups": 2}}\n        bot:  2 cups on' in output


def test_a_missing_stub_fails_with_the_stub_to_add_also_in_junit(run):
    source = f'{PASSING}  - name: "<Odd> & \\e"\n    tools: {{price_get: {{with: {{cups: 8}}, error: x}}}}\n'
    status, output = run(
        f"{source}    turns:\n      - user: {ORDER}\n        expect: {{intent: Order}}", "--junit", "o/j.xml"
    )
    assert status == 1 and "1 passed, 1 failed." in output and "\x1b" not in output
    suite = ElementTree.parse("o/j.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert [case.get("name") for case in suite] == ["An order", "<Odd> & \\x1b"]
    assert (
        suite[1]
        .find("failure")
        .text.startswith(
            "cafe/tests/a.yaml:24: No stub answers this call of `price_get`. Add this under `tools`:\n"
            "  price_get:\n    - with:\n        cups: 2\n      result:"
        )
    )


def test_rules_in_plain_language_get_the_tests_verdicts(run, cafe):
    graph = (cafe / "order.yaml").read_text()
    rules = "    validate: [{rule: the order is modest, otherwise: Too many., ask_again: cups}]\n    next:\n"
    (cafe / "order.yaml").write_text(graph.replace("    next:\n", rules) + "boundaries: {rules: [No haggling]}\n")
    status, output = run(f"""{STUBS}\
  - name: Verdicts
    turns:
      - {{user: "{ORDER}", rules_hold: false, expect: {{reply_has: Too many}}}}
      - {{user: 1 cup, breaks_rule: true, expect: {{state: {{cups: null}}}}}}
      - {{user: 1 cup, expect: {{awaiting: confirmation}}}}
""")
    assert status == 0, output


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("reply_lacks:", "reply_lack:", ":17: `reply_lack` is not a key here. Did you mean `reply_lacks`?"),
        ("reply_lacks: sorry", 'reply_lacks: ""', ":17: `reply_lacks` is empty."),
        ("code: null", "cod: null", ":11: No graph has the variable `cod`. Did you mean `code`?"),
        ("  price_get: {", "  price_gets: {", ":2: No graph calls `price_gets`. Did you mean `price_get`?"),
        ('{result: {code: "007"}}', "{result: 1, error: x}", ":3: `order_create` needs one answer."),
        ('{result: {code: "007"}}', "{code: 7}", ":3: `code` is not a key here."),
        ("claims: {sub: ada}", "now: 2027-01-06", ":6: `now` is not a time with its offset."),
        ("tests:\n", "tests:\n  - {name: Idle, turns: [user: hi]}\n", ":5: This test expects nothing"),
        (PASSING, "", ":1: This file is empty."),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_a_test_file_names_its_line(run, right, wrong, message):
    status, output = run(PASSING.replace(right, wrong))
    assert status == 1 and f"cafe/tests/a.yaml{message}" in output, output


def test_running_no_test_is_an_error(run, cafe, command):
    status, output = command("test", cafe)
    assert status == 1 and output.startswith(f"{Path('cafe/tests')}:1: There are no tests")
    assert run(PASSING, "-k", "tea") == (1, "No test has `tea` in its name. Leave out -k to run them all.")
