from handrail.dialogue.commands import Pick, SetValue
from handrail.dialogue.events import Failed
from handrail.dialogue.variables import OPTION, key_of, visible_values
from tests.support.dialogue import CRASH, Talk, graph
from tests.support.sample_graphs import RETURN

LAMP, MUG, RUG = ({"name": name, "sku": sku} for sku, name in enumerate(["lamp", "mug", "rug"]))


def picked(*items):
    return Pick("things", ",".join(OPTION + key_of(item) for item in items))


def returning():
    talk = Talk(RETURN, results={"order": [LAMP, MUG, RUG]})
    assert talk.send(picked(LAMP, MUG)) == "Why the lamp?"
    assert talk.send(reason="broken") == "Why the mug?"
    talk.send(reason="ugly")
    return talk


def test_one_confirmation_covers_a_write_for_each_item():
    talk = returning()
    assert talk.reply == "Return lamp (broken) mug (ugly) ?"
    assert talk.question.values == {"things": [{"name": "lamp"}, {"name": "mug"}], "reason": ["broken", "ugly"]}
    assert talk.send("yes") == "Labels: start_return-1, start_return-2"
    assert talk.sent("start_return") == [{"sku": 0, "reason": "broken"}, {"sku": 1, "reason": "ugly"}]


def test_one_item_is_changed_and_the_others_stay():
    talk = returning()
    assert talk.send("yes", SetValue("reason", "chipped", item=key_of(MUG))) == "Return lamp (broken) mug (chipped) ?"
    assert not talk.writes


def test_an_item_is_removed_or_added_and_only_a_new_one_is_asked_about():
    talk = returning()
    assert talk.send(picked(MUG, RUG)) == "Why the rug?"
    assert talk.send(reason="small") == "Return mug (ugly) rug (small) ?"


def test_a_check_fails_for_its_own_item_alone():
    talk = returning()
    assert talk.send(SetValue("reason", "x", item=key_of(MUG))) == "Say more. Why the mug?"
    assert "lamp (broken)" in talk.send(reason="dull")


def test_when_one_items_write_fails_the_others_are_undone():
    talk = returning()
    talk.next_call("start_return", None, Failed())
    talk.send("yes")
    assert talk.sent("stop_return") == [{"id": "start_return-1"}]
    assert talk.awaiting == "confirmation"


def test_a_crash_between_items_repeats_none():
    talk = returning()
    talk.next_call("start_return", None, CRASH)
    talk.send("yes")
    talk.send("yes")
    assert (talk.writes, talk.awaiting) == (["start_return"] * 2, "human unknown_outcome")


def test_going_back_asks_about_the_last_item():
    assert returning().send("go_back") == "Why the mug?"


def test_the_owner_sees_of_each_item_only_its_label():
    talk = returning()
    assert visible_values(RETURN, talk.conversation.runs[0])["things"] == [{"name": "lamp"}, {"name": "mug"}]


def test_a_confirmation_that_omits_the_items_answers_gets_them_added():
    body = """
        fields:
          pizzas: {type: choice, multiple: true, choices: [Veggie, Funghi]}
          size: {type: choice, choices: [small, large]}
        start: a
        nodes:
          a:
            actions:
              - collect: pizzas
              - {collect: size, for_each: pizzas}
              - confirm: Order?
              - {call: order, with: {sizes: size}}
    """
    talk = Talk(graph("Pizza", body))
    talk.send(pizzas=["Veggie", "Funghi"])
    talk.send(size="small")
    assert "size (Veggie): small; size (Funghi): large" in talk.send(size="large")
    talk.send("yes")
    assert talk.sent("order") == [{"sizes": ["small", "large"]}]
