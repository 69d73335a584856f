"""Mistakes with secrets, items, side exits and called graphs, each on its line."""

import pytest

from handrail.graphs.loading import survey_project

FILES = {
    "main.yaml": r"""name: Main
description: Return things
examples: [Return things]
permissions: [returns]
fields:
  things: {type: choice, multiple: true, choices: [a, b]}
  reason: {type: text, ask: "Why {{ item }}?"}
  paid: {type: money, currency: EUR}
start: a
nodes:
  a:
    actions:
      - {run: Verify, with: {purpose: 1}, save: {member: result.member}}
      - collect: [things, paid]
      - {collect: reason, for_each: things}
      - {confirm: Sure?, declined: b}
      - call: send_back
        for_each: things
        with: {thing: item, reason: reason}
        on_error: [{when: "'late' in error", to: b}]
    next: b
  b: {outcome: done}
""",
    "verify.yaml": r"""name: Verify
description: Verify
internal: true
permissions: [returns]
inputs: [purpose]
returns: [member]
remember: [member]
fields:
  who: {type: text, from_token: sub}
  code: {type: text, pattern: '\d{6}', secret: true}
start: a
nodes:
  a:
    actions:
      - {call: send, needs_confirmation: false, repeatable: 2, with: {who: who}}
      - collect: code
      - {call: verify, effect: read, with: {code: code}, save: {member: result.id}}
    validate: {check: member, otherwise: Wrong., attempts: 3}
""",
}
MISTAKES = [
    ("main.yaml", "run: Verify", "run: Verfy", 13, "Did you mean `Verify`?"),
    ("main.yaml", "result.member", "result.membr", 13, "Did you mean `member`?"),
    ("main.yaml", "with: {purpose: 1}, ", "", 13, "needs the input `purpose`"),
    ("main.yaml", "{purpose: 1}", "{purpose: 1, code: 2}", 13, "takes no `code`"),
    ("main.yaml", "permissions: [returns]", "permissions: []", 13, "Add that to this graph's `permissions`"),
    ("main.yaml", "EUR", "Euro", 8, "is not a currency"),
    ("main.yaml", "type: money", "type: number", 8, "Set `type: money`"),
    ("main.yaml", "multiple: true, ", "", 15, "is not a list"),
    ("main.yaml", "        for_each: things\n", "", 18, "Only a step with `for_each` sees it"),
    ("main.yaml", "declined: b", "declined: c", 16, "There is no node `c`"),
    ("main.yaml", "to: b}]", "say: '{{ error }}'}]", 20, "never said"),
    ("main.yaml", "{outcome: done}", "{actions: [{call: note}]}", 22, "without a yes"),
    ("main.yaml", "    next: b", "    outcome: x\n    next: b", 21, "Move it to the last node"),
    ("verify.yaml", r"pattern: '\d{6}', ", "", 10, "Add a `pattern`"),
    ("verify.yaml", r"\d{6}", r"(\d{6}", 10, "not a valid regular expression"),
    ("verify.yaml", "Wrong.", "'Not {{ code }}.'", 18, "can only be a call's whole argument"),
    ("verify.yaml", "{code: code}", "{code: code | upper}", 17, "can only be a call's whole argument"),
    ("verify.yaml", "- collect: code", "- collect: code\n      - confirm: Sure?", 18, "gone after the next question"),
    ("verify.yaml", "remember: [member]", "remember: [code]", 7, "is secret"),
    ("verify.yaml", "collect: code", "collect: code\n      - collect: who", 17, "never asked"),
    ("verify.yaml", "attempts: 3", "exhausted: a", 18, "with `attempts`"),
    ("verify.yaml", "needs_confirmation: false", "effect: read", 15, "Only a write without an `undo`"),
    ("verify.yaml", "verify, effect: read", "verify, needs_confirmation: false", 17, "no second try"),
    ("verify.yaml", "from_token: sub", "from_token: sub, validate: {check: who, otherwise: No.}", 9, "Branch on it"),
    ("main.yaml", "{outcome: done}", "{actions: [{handover: requested}]}", 22, "a built-in reason"),
    ("verify.yaml", "    validate:", "      - run: Main\n    validate:", 18, "would never end"),
]


def problems_of(folder, files):
    for name, source in files.items():
        (folder / name).write_text(source)
    return survey_project(folder)[1]


def test_the_sound_project_has_no_problem(tmp_path):
    assert problems_of(tmp_path, FILES) == []


@pytest.mark.parametrize(("file", "right", "wrong", "line", "advice"), MISTAKES)
def test_a_mistake_is_reported_on_its_line(tmp_path, file, right, wrong, line, advice):
    assert right in FILES[file]
    problems = problems_of(tmp_path, FILES | {file: FILES[file].replace(right, wrong)})
    assert [each for each in problems if each.file.endswith(file) and each.line == line and advice in each.message], (
        problems
    )


def test_a_typed_answer_cannot_be_remembered_under_the_name_of_a_verified_value(tmp_path):
    typed = (
        FILES["main.yaml"].replace("paid", "member").replace("save: {member:", "save: {who:") + "remember: [member]\n"
    )
    assert "another kind of value" in str(problems_of(tmp_path, FILES | {"main.yaml": typed}))
