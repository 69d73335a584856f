import json

from hypothesis import given
from hypothesis import strategies as st

from handrail.llm.prompts import MOST_TOKENS, build_prompt, clip, object_of, tokens_in

SECTIONS = ("summary", "known", "tasks", "acts", "fields", "today", "question", "message")


@given(st.text(), st.integers(0, 50))
def test_a_clipped_text_fits(text, most):
    assert tokens_in(clip(text * 5, most)) <= most


def test_a_clipped_text_keeps_both_ends():
    clipped = clip(f"Yes, {'well ' * 500}but only on Friday", 40)
    assert clipped.startswith("Yes, ")
    assert clipped.endswith("but only on Friday")


def test_when_room_runs_out_old_history_goes_and_the_message_stays():
    schema = object_of()
    prompt = build_prompt("read_message", schema, **dict.fromkeys(SECTIONS, "word " * 900) | {"message": "at noon"})
    assert tokens_in(prompt.instructions + prompt.content + json.dumps(schema, separators=(",", ":"))) <= MOST_TOKENS
    assert prompt.content.endswith("Message:\nat noon")
    assert "summary" in prompt.cut
    assert "message" not in prompt.cut
