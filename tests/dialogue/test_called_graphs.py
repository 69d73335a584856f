from handrail.dialogue.conversation import Moment
from handrail.dialogue.events import Message
from tests.support.dialogue import NOW, Talk, graph
from tests.support.sample_graphs import CALLER, IDENTIFY

BOOK, OTHER = graph("Book", CALLER), graph("Other", CALLER)


def identified():
    talk = Talk(BOOK, OTHER, IDENTIFY)
    assert (talk.reply, talk.conversation.intent) == ("Your name, to go on?", "Book")
    talk.send(name="Ada")
    return talk


def test_a_called_graph_returns_values_and_its_answers_are_confirmed_too():
    talk = identified()
    assert talk.send(day="Monday") == "On Monday? (name: Ada)"
    talk.send("yes")
    assert talk.sent("book") == [{"who": "add-1", "name": "Ada", "how": "identified", "day": "Monday"}]


def test_cancelling_inside_a_called_graph_cancels_the_task():
    talk = Talk(BOOK, IDENTIFY)
    talk.send("cancel")
    assert talk.awaiting == "user_requested"


def test_cancelling_undoes_a_called_graphs_write_and_forgets_it():
    talk = identified()
    talk.send("cancel")
    assert (talk.sent("remove"), talk.conversation.memory) == ([{"id": "add-1"}], {})


def test_a_pause_or_a_correction_does_not_run_it_again():
    talk = identified()
    talk.send(day="Monday")
    talk.send(day="Friday", idle=True)
    assert (talk.tools, talk.awaiting) == (["add"], "confirmation")


def test_nobody_is_identified_twice_in_a_second_task_or_session():
    talk = identified()
    talk.send(talk.start("Other"))
    assert (talk.tools, talk.awaiting) == (["add"], "fields day")
    later = Talk(BOOK, IDENTIFY, start=False)
    later._advance(Message((later.start("Book"),), Moment(NOW), memory=talk.conversation.memory))
    assert later.awaiting == "fields day"


def test_starting_over_forgets_who_it_was():
    talk = identified()
    talk.send("restart")
    assert talk.awaiting == "fields name"


def test_a_task_put_aside_inside_a_called_graph_comes_back_there():
    talk = Talk(BOOK, IDENTIFY, graph("Hours", "start: a\nnodes: {a: {actions: [{say: Nine to five.}]}}"))
    assert talk.send(talk.start("Hours")).endswith("The Book task. Your name, to go on?")


def test_a_remembered_value_goes_when_the_answer_behind_it_changes():
    body = """
        remember: [name, customer]
        fields: {name: {type: name}, day: {type: text}}
        start: a
        nodes:
          a: {next: [{when: customer, to: c}, b]}
          b:
            actions: [{collect: name}, {call: find, effect: read, with: {name: name}, save: {customer: result.id}}]
            next: c
          c: {actions: [{collect: day}]}
    """
    talk = Talk(graph("Own", body), results={"find": lambda name: {"id": name}}, start=False)
    talk._advance(Message((talk.start("Own"),), Moment(NOW), memory={"name": "Ada", "customer": "old"}))
    talk.send(name="Bo")
    assert talk.values["customer"] == "Bo"
