"""Free text: a place, a title or a few words, taken out of their sentence."""

from collections.abc import Iterator

from handrail.fields.addresses import find_addresses
from handrail.fields.base import Clarity, Context, FieldType, Mention
from handrail.fields.utterance import SENTENCE_ENDS, Utterance
from handrail.fields.words import CONJUNCTION, FILLER, NAME_JOINERS, PLAIN, TITLES, is_content

_INSIDE_A_TITLE = NAME_JOINERS | {",", ":", "-", "/", "#", "+", "(", "'", ".", "with", "to", "a"}


class TextType(FieldType):
    open_ended = True

    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        names = [name for name in context.senses.proper_names() if all(context.free[name.start : name.end])]
        # "Zola in Salem" is a place and its city.
        cities = {name.start for name in names if name.kind == "city" and utterance.at(name.start - 1) in ("in", ",")}
        seeds = [(name.start, name.end) for name in names]
        seeds += [(each.start, each.end) for each in find_addresses(utterance) if each.clarity]
        seeds += [(index, index + 1) for index in range(1, len(utterance)) if _is_title_word(utterance, index, context)]
        end = 0
        for seed in sorted(seeds):
            if seed[1] > end:
                start, end = _grown(utterance, *seed, end, context, cities)
                yield Mention(start, end, _quoted(utterance, start, end), Clarity.BARE)

    def guess(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        """What is left when the words around an answer are taken away: "it's for [a leaking tap], thanks"."""
        content = [index for index, word in enumerate(utterance.normals) if context.free[index] and is_content(word)]
        if content:
            start = end = content[0]
            while end < len(utterance) and context.free[end]:
                end += 1
            end = max(index for index in content if index < end) + 1
            yield Mention(start, end, _quoted(utterance, start, end), Clarity.BARE)


def _quoted(utterance: Utterance, start: int, end: int) -> str:
    text = utterance.quote(start, end)
    return text + ")" * (text.count("(") > text.count(")"))


def _is_capitalised(utterance: Utterance, index: int) -> bool:
    word = utterance.words[index]
    return (
        word.text[0].isupper()
        and word.normal not in ("i", "im", "id", "ill", "ive", "am", "pm", "ok")
        and not utterance.text.isupper()
    )


def _is_title_word(utterance: Utterance, index: int, context: Context) -> bool:
    """A capital that no sentence start explains."""
    opens = utterance.at(index - 1) in SENTENCE_ENDS
    return context.free[index] and _is_capitalised(utterance, index) and not opens and utterance.at(index) not in PLAIN


def _grown(
    utterance: Utterance, start: int, end: int, floor: int, context: Context, cities: set[int]
) -> tuple[int, int]:
    """A name with the capitals, numbers and small words around it that belong to one title."""
    while (after := _next_part(utterance, end, context)) and after - 1 not in cities:
        end = after
    while start > floor and context.free[start - 1]:
        word = utterance.at(start - 1)
        is_number = word[0].isdigit() and utterance.at(start - 2) != "for"
        if not (is_number or word in TITLES or (utterance.touches(start) and not utterance.words[start - 1].is_mark)):
            break
        start -= 1
    # An answer that is all title keeps its first word, whose capital would otherwise say nothing.
    lead = range(start)
    if not floor and start <= 3 and all(context.free[index] for index in lead) and start not in cities:
        opens_with_name = utterance.at(0) not in PLAIN or (utterance.at(0) in ("the", "a", "an", "my") and start == 1)
        is_title = all(
            _is_capitalised(utterance, index) or utterance.at(index) in _INSIDE_A_TITLE - {",", "."} for index in lead
        )
        start = 0 if opens_with_name and is_title and _is_capitalised(utterance, 0) and context.asked else start
    return max(start, floor), end


def _next_part(utterance: Utterance, end: int, context: Context) -> int | None:
    index = end
    while index - end < 2 and utterance.at(index) in _INSIDE_A_TITLE and not _is_capitalised(utterance, index):
        if utterance.at(index) == "." and not utterance.touches(index + 1):
            return None
        index += 1
    if index >= len(utterance) or not all(context.free[end : index + 1]) or utterance.words[index].is_mark:
        return None
    word, joint = utterance.at(index), utterance.normals[end:index]
    if utterance.touches(index) or (word[0].isdigit() and joint in ([], ["#"])):
        return index + 1
    follows_pause = bool(joint) and (joint[0] == "," or joint[0] in CONJUNCTION)
    is_part = _is_capitalised(utterance, index) and not (
        word in FILLER or (follows_pause and word in PLAIN and not utterance.words[index].text.isupper())
    )
    return index + 1 if is_part else None
