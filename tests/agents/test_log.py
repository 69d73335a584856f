from handrail.agents.log import redacted_arguments, shape
from handrail.graphs.schema import Call


def test_an_argument_shows_where_it_came_from_and_only_a_fixed_value():
    action = Call.model_validate({"call": "book", "with": {"who": {"name": "first ~ last"}, "tags": ["'web'", "2"]}})
    sent = {"who": {"name": "ZeldaQuill"}, "tags": ["web", 2]}
    assert redacted_arguments(action, sent) == {"who": {"name": "[first, last]"}, "tags": ["web", 2]}
    assert redacted_arguments(None, sent) == {"who": "[redacted]", "tags": "[redacted]"}


def test_of_a_result_only_the_shape_is_kept():
    result = {"customers": [{"name": "Zelda", "age": 41, "vip": True, "fax": None}, {}], "notes": []}
    assert shape(result) == {
        "customers": [{"name": "string", "age": "number", "vip": "boolean", "fax": None}, "2 in all"],
        "notes": [],
    }


def test_a_key_that_is_itself_a_value_is_hidden():
    assert shape({"zelda@example.com": 1, "Zelda Quill": 1, "Zelda": 1, "4165551234": 1}) == {"*": "number"}
