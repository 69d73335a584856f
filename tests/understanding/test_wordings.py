import random
from pathlib import Path

import pytest
import yaml

from handrail.dialogue.commands import SetValue, Signal
from tests.support.wordings import after, agrees, conversation_at, meaning, read

WORDINGS = yaml.load(Path(__file__).with_name("wordings.yaml").read_bytes(), yaml.CBaseLoader)


@pytest.mark.parametrize("place", WORDINGS)
def test_each_wording_means_what_it_should(place):
    conversation = conversation_at(place)
    misread = {
        text: f"{sorted(found)}, not {expected}"
        for expected, texts in WORDINGS[place].items()
        for text in texts.split(" | ")
        if not agrees(found := meaning(conversation, text), expected)
    }
    assert not misread


def test_a_relative_date_is_in_the_users_time_zone():
    reading = read(conversation_at("Visit date"), "tomorrow", timezone="Pacific/Auckland")
    assert reading.commands == (SetValue("date", "2027-01-08"),)


@pytest.mark.parametrize(
    ("place", "text", "answer", "expected"),
    [
        ("Visit date", "02/03", "the second one", "date=2027-03-02"),
        ("Visit date", "02/03", "February", "date=2027-02-03"),
        ("Visit date", "Monday or Tuesday", "Tuesday", "date=2027-01-12"),
        ("Visit service", "plumbing or electrical", "the latter", "service=Electrical"),
        ("Stay arrival", "after 6", "yes", "arrival=18:00"),
        ("Visit address", "behind the old mill", "yes", "address=behind the old mill"),
    ],
)
def test_a_question_settles_an_unclear_value(place, text, answer, expected):
    conversation = conversation_at(place)
    conversation = after(conversation, *read(conversation, text).commands)
    assert conversation.question.candidates
    assert meaning(conversation, answer) == {expected}


def test_after_a_no_the_label_alone_says_what_to_change():
    conversation = after(conversation_at("Visit confirmation"), Signal("no"))
    assert meaning(conversation, "the address") == {"change address"}


@pytest.mark.parametrize(
    ("text", "is_confident"),
    [
        ("Friday please", True),
        ("Friday, but not too early", False),
        ("Friday plus 3", False),
        ("whenever my sister's flight has landed", False),
    ],
)
def test_a_reading_is_confident_only_when_it_accounts_for_the_whole_message(text, is_confident):
    assert read(conversation_at("Visit date"), text).is_confident == is_confident


def test_no_jumble_of_words_breaks_the_reader_or_the_engine():
    words = [word for groups in WORDINGS.values() for texts in groups.values() for word in texts.split() if word != "|"]
    words += [*"²٣½'-@#$%()+/:.,", "0", "0th", "0/0", "00:00", "9999-99-99", "31/12/2999", "in 999 years"] * 20
    conversations, chance = [conversation_at(place) for place in WORDINGS], random.Random(7)
    for _ in range(600):
        text = chance.choice([" ", " ", ""]).join(chance.choices(words, k=chance.randint(1, 7)))
        conversation = chance.choice(conversations)
        assert after(conversation, *read(conversation, text).commands).turn == conversation.turn + 1, text


def test_a_unit_after_the_city_belongs_to_the_address():
    found = meaning(conversation_at("Visit address"), "it's 9 Elm Ave, Toronto, unit 3")
    assert found == {"address=9 Elm Ave, unit 3", "city=Toronto"}
