import pytest

from handrail.understanding.model_languages import stance_of
from tests.support.fake_openai import Raw, reading
from tests.support.model_chat import TABLE
from tests.support.model_chat import model as model
from tests.support.model_chat import site as site

pytestmark = pytest.mark.anyio

FRENCH = (
    TABLE.replace("Reserve a table", "Réserver une table")
    .replace("Book a table, I need a table for dinner, Can I make a restaurant reservation?", "Je voudrais une table")
    .replace("start:", "locale: fr-FR\nstart:")
)
OPENING = "On aimerait dîner chez vous demain, à quatre"
VALUES = ("guests", "quatre", "4"), ("day", "demain", "2027-01-07")


@pytest.mark.parametrize(
    ("language", "text", "stance"),
    [
        ("fr", "Oui, s’il vous plaît !", "yes"),
        ("fr", "Oui, s'il fait beau", "doubting"),
        ("fr", "Non merci", "no"),
        ("fr", "merci", "silent"),
        ("fr", "Oui, ça me convient", "agreeing"),
        ("es", "Sí, por favor", "yes"),
        ("es", "Sí, si hay terraza", "doubting"),
        ("es", "¿Sí?", "doubting"),
        ("de", "Das stimmt nicht", "doubting"),
        ("ja", "はい", "unknown"),
    ],
)
def test_stance(language, text, stance):
    assert stance_of(text, language) == stance


async def at_confirmation(site, model):
    model.will_answer("read_message", reading(*VALUES, task="Table"))
    chat = site.chat()
    assert (await chat.say(OPENING))["awaiting"]["values"] == {"guests": 4, "day": "2027-01-07"}
    return chat


@pytest.mark.parametrize("yes", ["Oui, merci", "yes"])
async def test_a_french_graph_is_started_filled_and_confirmed_with_one_call(site, model, yes):
    async with site.serving(FRENCH, model=model):
        chat = await at_confirmation(site, model)
        await chat.say(yes)
    assert site.reservations == [(4, "2027-01-07")]
    assert len(model.asked("read_message")) == 1


@pytest.mark.parametrize(
    ("text", "is_reserved"),
    [("Oui, ça me convient", True), ("Oui, mais en terrasse", False), ("Non", False), ("Des bananes", False)],
)
async def test_the_models_yes_needs_a_yes_and_no_doubt_in_the_message(site, model, text, is_reserved):
    async with site.serving(FRENCH, model=model):
        chat = await at_confirmation(site, model)
        model.will_answer("read_message", reading(act="yes"))
        await chat.say(text)
    assert bool(site.reservations) == is_reserved


async def test_a_correction_voids_the_yes_beside_it(site, model):
    async with site.serving(FRENCH, model=model):
        chat = await at_confirmation(site, model)
        model.will_answer("read_message", reading(("guests", "cinq", "5"), act="yes"))
        assert (await chat.say("Oui, pour cinq"))["awaiting"]["values"]["guests"] == 5
    assert not site.reservations


async def test_an_unlisted_language_works_through_the_model_alone(site, model):
    async with site.serving(TABLE + "locale: ja-JP", model=model):
        values = ("guests", "四人", "4"), ("day", "明日", "2027-01-07")
        model.will_answer("read_message", reading(*values, task="Table"), reading(act="yes"))
        await site.chat().say("明日四人で予約したいです", "はい")
    assert site.reservations == [(4, "2027-01-07")]


async def test_with_the_model_down_french_is_no_strike_and_digits_still_work(site, model):
    model.usual["read_message"] = Raw(401)
    async with site.serving(FRENCH, model=model):
        chat = site.chat()
        await chat.say("Bonjour", *["Quel temps fera-t-il pendant notre repas ?"] * 2, "4", intent="Table")
        assert await chat.state() == {"guests": 4}
