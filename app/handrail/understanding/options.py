"""Which of the options on offer a message points at: by its place, its time or date, or a word of its label."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from handrail.dialogue.conversation import Option
from handrail.fields import FIELD_TYPES, typed_parts
from handrail.fields.base import Clarity, Context, Mention
from handrail.fields.phrases import Forms, language_file
from handrail.fields.spelling import respelled
from handrail.fields.utterance import Utterance
from handrail.fields.words import AUXILIARY, is_content, stem, stems_of
from handrail.understanding.qualifiers import denial

_WORDS = language_file("handrail.understanding", "english/options.yaml")
_PLACES = Forms(
    _WORDS["forms"],
    {"nth": r"\d\d?(?:st|nd|rd|th)", "number": r"\d\d?", "place": _WORDS["places"], "noun": _WORDS["nouns"]},
)

_ORDINALS = ("first", "second", "third", "fourth", "last", "middle", "earliest", "latest")
_MOST_POINTERS = 60

_Pointer = tuple[int, int, set[int], Clarity]
"""Some words, and the options that they fit."""


def _longest_pointers(utterance: Utterance, offers: Sequence[tuple[Option, Any]], context: Context) -> list[_Pointer]:
    pointers: list[_Pointer] = []
    for pointer in sorted(
        islice(_pointers(utterance, offers, context), _MOST_POINTERS), key=lambda each: (each[0] - each[1], not each[2])
    ):
        is_new = not any(pointer[0] < end and start < pointer[1] for start, end, *_ in pointers)
        # The "early" of "too early" points at nothing.
        is_new &= utterance.at(pointer[0] - 1) != "too"
        if is_new and (pointer[3] or context.asked) and all(context.free[pointer[0] : pointer[1]]):
            pointers.append(pointer)
    return pointers


def find_options(utterance: Utterance, offers: Sequence[tuple[Option, Any]], context: Context) -> Iterator[Mention]:
    """Where several may be chosen. Words in a row point at one together: "the blue mug"."""
    runs: list[_Pointer] = []
    for start, end, fits, clarity in sorted(_longest_pointers(utterance, offers, context), key=lambda each: each[0]):
        if runs and runs[-1][1] == start and runs[-1][2] & fits:
            start, _, earlier, _ = runs.pop()
            fits &= earlier
        runs.append((start, end, fits, clarity))
    every = next((at for at, word in enumerate(utterance.normals) if word in _WORDS["all"].split()), None)
    is_all = every is not None and (utterance.at(every) != "both" or len(offers) == 2) and context.asked
    if is_all and every is not None and all(denial(utterance, start, end) for start, end, *_ in runs):
        yield Mention(every, every + 1, ",".join(option.value for option, _ in offers))
    for start, end, fits, clarity in runs:
        # "The mugs" is every mug.
        is_sure = len(fits) == 1 or (bool(fits) and (every is not None or utterance.at(end - 1).endswith("s")))
        values = ",".join(offers[index][0].value for index in sorted(fits))
        yield Mention(start, end, values, clarity) if is_sure else Mention(start, end, None, clarity, "ambiguous")


def find_option(utterance: Utterance, offers: Sequence[tuple[Option, Any]], context: Context) -> Mention | None:
    if not (pointers := _longest_pointers(utterance, offers, context)):
        return None
    fitting, start, end = set(range(len(offers))), len(utterance), 0
    for first, last, fits, _ in pointers:
        denied = denial(utterance, first, last) or _other_plans(utterance, first, last)
        fitting = fitting - fits if denied else fitting & fits
        start, end = min(start, (denied or (first,))[0]), max(end, last, (denied or (0, 0))[1])
    clarity = max(pointer[3] for pointer in pointers)
    if len(fitting) == 1:
        return Mention(start, end, offers[fitting.pop()][0].value, clarity)
    is_possible = fitting or all(pointer[2] for pointer in pointers)
    candidates = [offers[index][0].value for index in sorted(fitting)]
    return Mention(start, end, None, clarity, "ambiguous" if is_possible else "impossible", candidates)


def _other_plans(utterance: Utterance, start: int, end: int) -> tuple[int, int] | None:
    """ "I have the dentist at 9" rules that time out."""
    lead = start - (utterance.at(start - 1) in ("at", "on"))
    for at in range(max(0, lead - 5), lead - 1):
        if (
            utterance.normals[at : at + 2] in (["i", "have"], ["we", "have"], ["ive", "got"])
            and utterance.at(at - 1) not in AUXILIARY
        ):
            plans = [word for word in utterance.normals[at + 2 : lead] if word not in ("a", "an", "the", "my")]
            is_a_plan = plans and all(is_content(word) and word not in _WORDS["nouns"] for word in plans)
            return (at, end) if is_a_plan and utterance.at(lead) in ("at", "on") else None
    return None


def _pointers(utterance: Utterance, offers: Sequence[tuple[Option, Any]], context: Context) -> Iterator[_Pointer]:
    # In "the one with Raj", "one" is no number.
    pronouns = {
        at
        for at, word in enumerate(utterance.words)
        if word.text.lower() == "one" and at and utterance.at(at - 1) not in ("at", "for", ",")
    }
    return (
        each
        for each in _all_pointers(utterance, offers, context)
        if not pronouns.issuperset([each[1] - 1])
        or (each[3] == Clarity.CLEAR and each[1] - each[0] > 1 and utterance.at(each[0]) not in _WORDS["parts_of_day"])
    )


def _all_pointers(utterance: Utterance, offers: Sequence[tuple[Option, Any]], context: Context) -> Iterator[_Pointer]:
    parts = [_parts(item) for _, item in offers]
    for index, word in enumerate(utterance.normals):
        if (
            (hours := _WORDS["parts_of_day"].get(word))
            and any("time" in each for each in parts)
            and utterance.at(index - 1) != "good"
        ):
            yield (
                index,
                index + 1,
                {at for at, each in enumerate(parts) if hours[0] <= each.get("time", "") < hours[1]},
                Clarity.LIKELY,
            )
    yield from _by_place(respelled(utterance, _ORDINALS, context.senses), parts)
    for kind in ("time", "date"):
        if any(kind in each for each in parts):
            for mention in (each for each in FIELD_TYPES[kind].find(utterance, context) if each.doubt != "vague"):
                fits = {
                    index for index, each in enumerate(parts) if kind in each and _agrees(kind, each[kind], mention)
                }
                yield mention.start, mention.end, fits, mention.clarity
    labels = [stems_of(option.label) for option, _ in offers]
    spellings = tuple({word for option, _ in offers for word in Utterance(option.label).normals if len(word) > 3})
    for index, word in enumerate(respelled(utterance, spellings, context.senses).normals):
        fits = {number for number, label in enumerate(labels) if stem(word) in label}
        if fits and is_content(word) and (len(fits) < len(offers) or len(offers) == 1) and word not in ("am", "pm"):
            yield index, index + 1, fits, Clarity.BARE if word.isdecimal() and len(word) < 3 else Clarity.CLEAR


def _parts(item: Any) -> dict[str, str]:
    values = item.values() if isinstance(item, dict) else [item]
    return {kind: part for value in reversed(list(values)) for kind, part in typed_parts(value).items()}


def _agrees(kind: str, offered: str, mention: Mention) -> bool:
    if kind == "date" or not mention.guessed:
        return offered in (mention.value, *mention.candidates)
    same_hour = int(offered[:2]) % 12 == int(mention.value[:2]) % 12
    return same_hour and offered[3:] == mention.value[3:]


def _by_place(utterance: Utterance, parts: list[dict[str, str]]) -> Iterator[_Pointer]:
    count = len(parts)
    by_time = sorted(range(count), key=lambda index: (parts[index].get("date", ""), parts[index].get("time", "")))
    for start, end, form, slots in _PLACES.find(utterance):
        if form != "named" and (is_content(utterance.at(end)) or utterance.at(start - 1) in ("at", "$")):
            continue
        if place := _WORDS["places"].get(slots.get("place", "")):
            middle = count // 2 if count % 2 else None
            index = {"first": 0, "last": count - 1, "middle": middle, "earliest": by_time[0], "latest": by_time[-1]}[
                place
            ]
        else:
            index = int((slots.get("nth") or slots["number"]).rstrip("stndrh")) - 1
        fits = {index} if index is not None and 0 <= index < count else set()
        if fits or form == "named":
            yield start, end, fits, Clarity.CLEAR if form == "named" else Clarity.BARE
