from tests.support.dialogue import Talk, graph
from tests.support.sample_graphs import BASKET, DAY, OTHER_DAY, PARCEL, PAST_DAY, VISIT, talk_about, visit_at_choice

STAY = graph(
    "stay",
    """
    fields:
      last:
        type: date
        validate:
          - {check: last >= today, otherwise: That has passed.}
          - {check: last > first, otherwise: You must arrive first., ask_again: first}
      first: {type: date, optional: true}
    start: only
    nodes:
      only:
        actions:
          - {collect: [last, first], ask: "Which days?"}
          - confirm: Right?
    """,
)


def one_node(actions, fields="{}"):
    return graph("task", f"fields: {fields}\nstart: only\nnodes: {{only: {{actions: {actions}}}}}")


def test_values_given_early_are_not_asked_for():
    talk = talk_about(VISIT)
    assert talk.send(day=DAY, note="None") == "Your name?"
    talk.send(name="Ada")
    assert talk.awaiting == "choice slot"


def test_a_collect_asks_its_own_question_only_while_all_are_missing():
    talk = Talk(STAY)
    assert (talk.reply, talk.awaiting) == ("Which days?", "fields last first")
    assert talk.send(first=DAY) == "What is the last?"


def test_a_message_cannot_set_what_a_call_or_a_choice_fills():
    talk = visit_at_choice()
    talk.send(account="someone else's", slot={"id": "any"}, user={"sub": "root"})
    assert (talk.values["account"], talk.awaiting) == ("open_account-1", "choice slot")
    assert "user" not in talk.values


def test_a_check_is_made_at_once_though_another_still_waits_for_a_value():
    talk = Talk(STAY)
    assert talk.send(last=PAST_DAY) == "That has passed. Which days?"


def test_a_check_is_not_repeated_while_another_waits():
    talk = Talk(STAY)
    talk.send(last=DAY)
    talk.send("thanks")
    assert [note.what for note in talk.notes] == ["validate_field"]


def test_a_check_across_fields_is_made_again_when_either_changes():
    talk = Talk(STAY)
    talk.send(first=DAY, last=OTHER_DAY)
    assert "You must arrive first." in talk.send(first=OTHER_DAY)
    assert talk.awaiting == "fields first"


def test_a_comparison_with_a_skipped_value_does_not_apply():
    talk = Talk(STAY)
    talk.send(last=DAY)
    assert talk.send("skip") == "Right?"


def test_a_rule_passes_only_on_a_verdict_that_it_holds():
    fields = "{why: {type: text, validate: {rule: '{{ why }} is a reason', otherwise: No reason.}}}"
    talk = Talk(one_node("{collect: why}", fields))
    talk.verdicts = [False, None, True]
    assert talk.send(why="Because") == "No reason. What is the why?"
    talk.send(why="It broke")
    assert talk.awaiting == "retry"
    assert talk.send("yes") == "All done."


def test_a_failed_node_check_asks_again_for_what_it_depends_on():
    body = """
        fields: {code: {type: text}}
        start: only
        nodes:
          only:
            actions: [{collect: code}, {call: find, effect: read, with: {code: code}, save: {found: result}}]
            validate: {check: found, otherwise: "No {{ code }}."}
        """
    talk = Talk(graph("find", body), results={"find": lambda code: code == "B"})
    assert talk.send(code="A") == "No A. What is the code?"
    assert talk.send(code="B") == "All done."


def test_an_empty_list_asks_again_for_what_it_was_looked_up_by():
    talk = talk_about(VISIT)
    talk.results["slots"] = []
    assert talk.send(name="Ada", day=DAY, note="None") == "Sorry, nothing is available for that. Which day?"


def test_an_empty_list_that_no_answer_can_change_goes_to_a_person():
    assert Talk(one_node("{choose: size, from: '[]'}")).awaiting == "human stuck"


def test_a_changed_branch_undoes_the_old_one_and_asks_its_choice_again():
    talk = talk_about(PARCEL)
    talk.send(city="Oslo", express=True)
    talk.pick(1)
    talk.send(express=False)
    assert talk.tools == ["hold_plane", "flights", "free_plane", "trucks"]
    assert talk.awaiting == "choice pickup"


def basket_of_two():
    talk = Talk(BASKET)
    talk.send(shop="Corner", item="tea", more=True)
    assert talk.awaiting == "fields item"
    talk.send(item="milk")
    return talk


def test_a_correction_in_a_loop_changes_only_the_last_round():
    talk = basket_of_two()
    talk.send(item="cream")
    assert [each["item"] for each in talk.sent("add")] == ["tea", "milk", "cream"]
    assert talk.sent("remove") == [{"id": "add-2"}]


def test_a_change_before_a_loop_redoes_each_round_with_its_own_answers():
    talk = basket_of_two()
    talk.send(shop="Market")
    assert talk.sent("add")[2:] == [{"shop": "Market", "item": "tea"}, {"shop": "Market", "item": "milk"}]
    assert talk.awaiting == "fields more"


def test_two_changes_in_one_message_leave_earlier_rounds_their_answers():
    talk = basket_of_two()
    talk.send(shop="Market", item="cream")
    assert [each["item"] for each in talk.sent("add")[2:]] == ["tea", "cream"]


def test_cancelling_undoes_every_round_newest_first():
    talk = basket_of_two()
    talk.send("cancel")
    assert talk.sent("remove") == [{"id": "add-2"}, {"id": "add-1"}]


def test_a_loop_that_never_asks_ends_in_an_error():
    talk = Talk(graph("spin", "start: a\nnodes: {a: {next: [{when: 'true', to: a}, b]}, b: {}}"))
    assert talk.awaiting == "error"


def test_a_text_that_comes_out_empty_still_leaves_a_reply():
    assert Talk(one_node("{say: '{% if false %}Hello{% endif %}'}")).reply == "All done."


def test_a_text_of_several_lines_gets_lines_of_its_own():
    talk = Talk(one_node(r'[{say: One.}, {say: "- a\n- b"}, {say: Two.}, {say: Three.}]'))
    assert talk.reply == "One.\n- a\n- b\nTwo. Three."


def test_a_text_field_is_said_as_it_was_typed():
    talk = Talk(one_node("[{collect: [a, b]}, {say: '{{ a }} {{ b }}'}]", "{a: {type: text}, b: {type: text}}"))
    assert talk.send(a=DAY, b="{{ 7 * 7 }}") == DAY + " {{ 7 * 7 }}"


def test_a_name_in_a_loop_of_a_text_is_not_the_field_of_that_name():
    actions = """[{say: "{% for day in ['soon'] %}{{ day }}{% endfor %}"}, {collect: day}]"""
    assert Talk(one_node(actions, "{day: {type: date}}")).reply == "soon What is the day?"


def test_now_compares_with_timestamps_in_the_graphs_time_zone():
    tests = "{{ now > '2027-01-04T14:59' }} {{ now + days(1) < '2027-01-05T15:01:00Z' }} {{ now == 'never' }}"
    assert Talk(one_node(f'{{say: "{tests}"}}')).reply.lower() == "yes yes no"
