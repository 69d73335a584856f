"""Each mistake is reported once, on its line, with what to do about it."""

from pathlib import Path

import pytest

from handrail.graphs.document import GraphError
from handrail.graphs.loading import load_graph

ORDER = Path(__file__).with_name("order.yaml").read_text()
CONFIRM = "      - confirm: A {{ cake }} on {{ day }}?\n"

# What was right, what the author wrote, the line that is blamed, and part of the advice.
MISTAKES = [
    ("description:", "descripton:", 2, "Did you mean `description`?"),
    ("examples: [I want a cake]\n", "", 1, "`examples` is missing"),
    ("type: date", "type: dates", 9, "Did you mean `date`?"),
    ("    choices: [small, large]\n", "", 5, "Add `choices`"),
    ("start: ask", "start: Ask", 14, "Did you mean `ask`?"),
    ("start: ask", "timezone: Toronto\nstart: ask", 14, "America/Toronto"),
    ("start: ask", "locale: english\nstart: ask", 14, "en-GB"),
    ("start: ask", "boundaries: {off_topic_limit: 0}\nstart: ask", 14, "from 1 up, or `never`"),
    ("start: ask", "wording: {helo_on: Sure}\nstart: ask", 14, "Did you mean `hold_on`?"),
    ("start: ask", "wording: {noted: '{{ valu }}'}\nstart: ask", 14, "Did you mean `value`?"),
    ("to: order", "to: orders", 25, "Did you mean `order`?"),
    ("      - to: sorry\n", "", 24, "End the list with a `to`"),
    ("      - when: cakes\n        to: order", "      - to: order", 25, "Put that one last"),
    ("  sorry:\n", "  spare: {}\n  sorry:\n", 38, "No path reaches `spare`"),
    ("Sold out.", "Sold out.\n    next: sorry", 38, "Lead it to a node that has no `next`"),
    ("  sorry:\n", "  order:\n", 38, "given twice"),
    ("[size, day]", "[size, day, days]", 18, "Did you mean `day`?"),
    ("- collect:", "- collect_data:", 18, "Did you mean `collect`?"),
    ("      - call: stock\n        effect: read\n        with: {size: size}\n        save: {cakes: result.cakes}\n",
     "        call: stock\n", 19, "Begin it with `- `"),
    ("Sold out.", "Sold out.\n        next: ask", 41, "in line with `actions`"),
    ("    actions:\n      - say: Sold out.", "    say: Sold out.", 39, "under `actions`"),
    ("effect: read", "effect: readonly", 20, "Use 'read', 'idempotent' or 'write'"),
    ("        effect: read\n", "", 19, "mark it `effect: read`"),
    (CONFIRM, "", 31, "Put a `confirm` before it"),
    (CONFIRM, CONFIRM + "      - collect: day\n", 33, "without a yes to the last question"),
    ("timeout: 5", "timeout: 5s", 33, "without a unit"),
    ("{{ number }}", "{{ numbr }}", 37, "Did you mean `number`?"),
    ("{{ number }}", "{{ result.id }}", 37, "Only `save` sees it"),
    ("{{ number }}", "{number}", 37, "Write `{{ number }}`"),
    ("{{ number }}", "${number}", 37, "Write `{{ number }}`"),
    ("{{ number }}", "{{ number }", 37, "Close each {{ with }}"),
    ("{{ number }}", "#{{ number }}", 37, "in quotes"),
    ("Your number is {{", "{{", 37, "in quotes"),
    ("Sold out.", "Sorry: sold out.", 40, "in quotes"),
    ("Sold out.", "No {{ number }}.", 40, "no path sets it before"),
    ("For which day?", "For which {{ cake }}?", 10, "no path sets it before"),
    ("{{ number }}", "{{ number | uper if number }}", 37, "Did you mean `upper`?"),
    ("cake: cake", 'cake: "{{ cake }}"', 35, "Remove the braces"),
    ("cake: cake", "cake: A {{ cake }}", 35, "join texts with `~`"),
    ("cake: cake", "cake: Sacher", 35, "write '\"Sacher\"'"),
    ("cake: cake", "cake: Black Forest", 35, "write '\"Black Forest\"'"),
    ("{number: result.id}", "{number: result.id, day: result.day}", 36, "already a value that the user gives"),
    ("when: cakes", "when: size = 'small'", 24, "Compare with `==`"),
    ("when: cakes", "when: cakes && size", 24, "`and`"),
    ("when: cakes", "when: size == small", 24, "write 'small' in quotes"),
    ("when: cakes", "when: len(cakes) > 0", 24, "| length"),
    ("when: cakes", "when: cakes != null", 24, "Write `none`"),
    ("day >= today", "day >= 2027-01-12", 12, "Write '2027-01-12'"),
    ("        otherwise: That day has passed.\n", "", 12, "`otherwise` is missing"),
    ("say: Sold out.", "{choose: cake, from: '[1]'}", 29, "the same `from` and `label`"),
    ("    type: date", "\ttype: date", 9, "spaces, not tabs"),
    ("[small, large]", "[small, large", 7, "Close the quote or bracket"),
]  # fmt: skip


@pytest.mark.parametrize(("right", "wrong", "line", "advice"), MISTAKES, ids=[each[1] for each in MISTAKES])
def test_a_mistake_is_found_at_load(right, wrong, line, advice):
    assert ORDER.count(right) == 1
    with pytest.raises(GraphError) as raised:
        load_graph("order.yaml", ORDER.replace(right, wrong))
    (problem,) = raised.value.problems
    assert str(problem).startswith(f"order.yaml:{line}: ")
    assert advice in problem.message


def test_a_loop_may_not_repeat_a_write_on_one_yes():
    nodes = "{a: {actions: {confirm: Sure}, next: b}, b: {actions: {call: pay}, next: [{when: user, to: b}, c]}, c: {}}"
    with pytest.raises(GraphError, match="a loop repeats it on one yes"):
        load_graph("pay.yaml", f"{{name: Pay, description: Pay, examples: pay, start: a, nodes: {nodes}}}")


@pytest.mark.parametrize(
    ("plain", "unusual"),
    [
        (CONFIRM + "      - call: order\n", "      - call: order\n        needs_confirmation: no\n"),
        ("Sold out.", "Sold out. # for now"),
        ("Sold out.", "Try {another} day, {{ user.name or 'friend' }}."),
        ("Sold out.", "None of{% for each in cakes %} {{ each }} {{ loop.index }}{% endfor %}."),
        ("when: cakes", "when: cakes[0:10] and day < '2027-01-12' and size != 'a = b'"),
        ("cake: cake", "cake: {kinds: [cake, null], at: 14:00, on: 2027-01-12, iced: yes}"),
        ("cake: cake", "cake: \"{'a': {'b': cake}}\""),
        ("say: Sold out.", "{choose: cake, from: cakes, ask: Any other}"),
        ("start: ask", "boundaries: {off_topic_limit: never}\nstart: ask"),
    ],
)
def test_an_unusual_graph_raises_no_false_alarm(plain, unusual):
    assert plain in ORDER
    assert load_graph("order.yaml", ORDER.replace(plain, unusual)).name == "Order"
