"""Free text: a place, a title or a few words, taken out of their sentence.

A value starts from a seed (a name that the tagger found, an address, a capital in mid-sentence) and grows over the
words that can be inside a title, up to another value or a word of the sentence around it.
"""

from collections.abc import Iterator

from handrail.fields.addresses import find_addresses
from handrail.fields.base import Clarity, Context, FieldType, Mention
from handrail.fields.utterance import SENTENCE_ENDS, Utterance
from handrail.fields.words import (
    FILLER,
    INSTRUCTIONS,
    NAME_JOINERS,
    NEGATION,
    PLAIN,
    PREPOSITIONS,
    TITLES,
    WRONG,
    is_content,
    stem,
)

_JOINTS = NAME_JOINERS | {",", ":", "-", "/", "#", "+", "(", "'", ".", "with", "to", "a"}
_NEVER_OPENS_A_TITLE = PREPOSITIONS | FILLER | INSTRUCTIONS | {"no", "not", "it", "its", "im", "thats"}
_BELONGS_IN_FRONT = WRONG | NEGATION | {"too"}


class TextType(FieldType):
    open_ended = True

    def find(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        names = [name for name in context.senses.proper_names() if all(context.free[name.start : name.end])]
        # "Zola in Salem" is a place and its city.
        leads = ("in", ",") if "city" in context.kinds else ("in",)
        cities = {name.start for name in names if name.kind == "city" and utterance.at(name.start - 1) in leads}
        if context.asked and not cities and (end := _end_of_a_bare_title(utterance, context)):
            yield _mention(utterance, 0, end)
            return
        seeds = [(name.start, name.end) for name in names]
        seeds += [
            (each.start, each.end) for each in find_addresses(utterance) if each.clarity and context.free[each.start]
        ]
        seeds += [
            (at, at + 1)
            for at in range(len(utterance))
            if context.free[at] and utterance.stands_out(at) and utterance.at(at) not in PLAIN
        ]
        floor = 0
        for start, end in sorted(seeds):
            if end > floor:
                start += start + 1 < end and utterance.opens_sentence(start) and utterance.at(start) in INSTRUCTIONS
                while (further := _next_part(utterance, end, context)) and further - 1 not in cities:
                    end = further
                yield _mention(utterance, _first_part(utterance, max(start, floor), floor, context), end)
                floor = end

    def guess(self, utterance: Utterance, context: Context) -> Iterator[Mention]:
        """What is left when the words around an answer are taken away: "it's for [a leaking tap], thanks"."""
        content = [at for at, word in enumerate(utterance.normals) if context.free[at] and is_content(word)]
        content = [
            at for at in content if at != content[0] or at == content[-1] or utterance.at(at) not in INSTRUCTIONS
        ]
        if content:
            start = end = content[0]
            while start and context.free[start - 1] and utterance.at(start - 1) in _BELONGS_IN_FRONT:
                start -= 1
            while end < len(utterance) and context.free[end]:
                end += 1
            yield _mention(utterance, start, max(at for at in content if at < end) + 1)


def _mention(utterance: Utterance, start: int, end: int) -> Mention:
    text = utterance.quote(start, end)
    return Mention(start, end, text + ")" * (text.count("(") > text.count(")")), Clarity.BARE)


def _end_of_a_bare_title(utterance: Utterance, context: Context) -> int | None:
    """An answer that is written as a title from end to end, such as "Yet Wah" or "P.f. Chang's"."""
    words, end = utterance.words, len(utterance)
    while end and utterance.at(end - 1) in SENTENCE_ENDS:
        end -= 1
    if (
        not end
        or utterance.at(0) in _NEVER_OPENS_A_TITLE
        or utterance.at(end - 1) in FILLER
        or not all(context.free[:end])
    ):
        return None
    is_title = all(
        not words[at].text[0].islower() or words[at].normal in _JOINTS or utterance.touches(at) for at in range(end)
    )
    has_more = (
        any(map(utterance.is_capitalised, range(1, end)))
        or words[0].text[0].isdigit() != words[end - 1].text[0].isdigit()
    )
    is_one_sentence = not any(
        utterance.opens_sentence(at) and not utterance.touches(at) and len(utterance.at(at - 2)) > 1
        for at in range(1, end)
    )
    return end if is_title and has_more and is_one_sentence else None


def _is_descriptive(utterance: Utterance, index: int, context: Context) -> bool:
    """A title may describe ("Toto concert"), where a place is only named."""
    word = utterance.at(index)
    is_frame = word in INSTRUCTIONS or stem(word) in context.task_words
    return (
        is_content(word)
        and word.isalpha()
        and not is_frame
        and not context.field.question.lower().startswith(("where", "which"))
    )


def _first_part(utterance: Utterance, start: int, floor: int, context: Context) -> int:
    while start > floor and context.free[start - 1]:
        index = start - 1 - (utterance.at(start - 1) in ("with", "at", "for", "of") and start - 1 > floor)
        word = utterance.at(index)
        is_attached = (
            word in TITLES
            or (word[0].isdigit() and utterance.at(index - 1) != "for")
            or (utterance.touches(start) and word.isalnum())
        )
        is_bare_or_capital = (
            utterance.is_capitalised(index)
            or not utterance.is_capitalised(start)
            or word.endswith(("ment", "ing", "ion"))
        )
        if not (index == start - 1 and is_attached) and not (
            context.free[index] and is_bare_or_capital and _is_descriptive(utterance, index, context)
        ):
            break
        start = index
    return start


def _next_part(utterance: Utterance, end: int, context: Context) -> int | None:
    index = end
    while index - end < 2 and utterance.at(index) in _JOINTS and not utterance.is_capitalised(index):
        if utterance.at(index) == "." and not utterance.touches(index + 1):
            return None
        index += 1
    if index >= len(utterance) or not all(context.free[end : index + 1]) or utterance.words[index].is_mark:
        return None
    word, joint = utterance.at(index), utterance.normals[end:index]
    follows_pause = joint[:1] in ([","], ["and"])
    if utterance.is_capitalised(index):
        is_part = not follows_pause or word not in PLAIN or utterance.words[index].text.isupper()
    elif word[0].isdigit():
        is_part = joint in ([], ["#"]) or (joint == ["for"] and context.kinds.isdisjoint(("integer", "number")))
    else:
        is_part = joint in ([], ["for"]) and _is_descriptive(utterance, index, context)
    return index + 1 if is_part or utterance.touches(index) else None
