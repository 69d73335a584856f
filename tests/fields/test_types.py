from datetime import date

import pytest
from babel import Locale

from handrail.fields import FIELD_TYPES, show_any
from handrail.fields.base import FieldSpec
from handrail.fields.moments import Clock, Day
from handrail.fields.phrases import spell_out
from handrail.fields.utterance import Utterance

CANADA, BRITAIN, TODAY = Locale("en", "CA"), Locale("en", "GB"), date(2027, 1, 6)


def checked(kind, value):
    return FIELD_TYPES[kind].check(value, FieldSpec(type=kind, choices={"HVAC": ["heating"]}), CANADA)


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        ("phone", "(416) 555-0134", "+14165550134"),
        ("time", "9:05", "09:05"),
        ("integer", "4", 4),
        ("number", 2.5, 2.5),
        ("boolean", "no", False),
        ("choice", "Heating", "HVAC"),
        ("name", "mary-jane o'hara", "Mary-Jane O'Hara"),
        ("name", "deShawn", "deShawn"),
        ("city", "st. john's", "St. John's"),
        ("email", "Jo@EXAMPLE.com", "Jo@example.com"),
    ],
)
def test_a_value_from_elsewhere_is_brought_to_its_json_form(kind, value, expected):
    assert checked(kind, value) == expected


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("phone", "555"),
        ("date", "2027-02-30"),
        ("time", "25:00"),
        ("integer", 2.5),
        ("integer", True),
        ("number", "nan"),
        ("choice", "roofing"),
        ("email", "jo@"),
        ("text", " "),
    ],
)
def test_a_value_of_another_type_is_refused(kind, value):
    with pytest.raises(ValueError):
        checked(kind, value)


@pytest.mark.parametrize(
    ("value", "locale", "expected"),
    [
        ("2027-01-12", CANADA, "Tuesday, January 12"),
        ("2028-01-12", BRITAIN, "Wednesday, 12 January 2028"),
        ("14:00", CANADA, "2:00 pm"),
        ("14:00", BRITAIN, "14:00"),
        ("+14165550134", CANADA, "(416) 555-0134"),
        ("+14165550134", BRITAIN, "+1 416-555-0134"),
        ("99:99", CANADA, "99:99"),
        (["a", True], CANADA, "a, yes"),
    ],
)
def test_a_tools_value_is_shown_as_people_write_it(value, locale, expected):
    assert show_any(value, locale, TODAY) == expected


def test_dates_and_times_compare_with_the_strings_that_tools_give():
    assert "2027-01-05" < Day(2027, 1, 6) <= "2027-01-06"
    assert Clock(9) < "10:00"
    assert Day(2027, 1, 6) != "soon"


def test_words_keep_their_spelling_beside_their_normal_form():
    utterance = Utterance("It’s twenty-two Main St., 9a.m.")
    assert utterance.normals == ["its", "22", "main", "st", ",", "9", "am"]
    assert utterance.quote(1, 4) == "twenty-two Main St"


def test_a_phrase_stands_for_each_of_its_wordings():
    assert spell_out("(go|step) back [a [little] bit]") == {
        f"{verb} back{rest}" for verb in ("go", "step") for rest in ("", " a bit", " a little bit")
    }
