import pytest

from handrail.fields.moments import Clock, Day
from handrail.graphs.expressions import Expression, ExpressionError, Text

SCOPE = {"result": {"items": [1, 2], "none": []}, "day": Day(2027, 1, 12), "at": Clock(9, 30), "secret": "hunter2"}


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("result.a.b[0].c", None),
        ("result.none[0].id", None),
        ("unset.id", None),
        ("result.a is none and result.a == none", True),
        ("result.items", [1, 2]),
        ("result.keys", None),
        ("result.items | select('odd')", [1]),
        ("day > '2027-01-11' and '2027-01-13' > day and day == '2027-01-12'", True),
        ("day + days(1) == '2027-01-13'", True),
        ("day + days(20)", "2027-02-01"),
        ("at < '10:00' and at > '9:00'", True),
        ("at", "09:30"),
        ("2027-01-12", "2027-01-12"),
        ("14:00", "14:00"),
        ("Yes", True),
        ("secret.__class__", None),
    ],
)
def test_an_expression_gives_a_json_value(source, value):
    assert Expression.of(source).evaluate(SCOPE) == value


@pytest.mark.parametrize(
    "source", ["secret.__class__.mro()", "days.__globals__.get('a')", "result.items.append(3)", "range(10 ** 9)"]
)
def test_an_expression_cannot_reach_python_or_change_a_value(source):
    with pytest.raises(ExpressionError):
        Expression.of(source).evaluate(SCOPE)
    assert SCOPE["result"]["items"] == [1, 2]


def test_an_error_holds_no_value():
    with pytest.raises(ExpressionError) as raised:
        Expression.of("secret.index('z') + secret").evaluate(SCOPE)
    assert str(raised.value) == "`secret.index('z') + secret` raised ValueError"


def test_a_value_is_never_rendered():
    rendered = Text.of("{{ note }}").render(SCOPE | {"note": "{{ secret }}"}, lambda value, _: value)
    assert rendered.text == "{{ secret }}"


def test_a_text_knows_what_it_showed():
    text = Text.of("{{ result.items[0] }}{% if not day %}{{ secret }}{% endif %}")
    assert text.render(SCOPE, lambda value, _: str(value)).paths == [("result", "items", 0)]
