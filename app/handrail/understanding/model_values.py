"""Holding a model's values to the message. What the user's words do not bear out goes no further."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from text_to_num import alpha2digit

from handrail.dialogue.commands import Pick
from handrail.dialogue.variables import Variables
from handrail.fields.base import Clarity, Context, Mention
from handrail.fields.words import is_content
from handrail.understanding.message import Message
from handrail.understanding.situation import Situation

Evidence = Literal["parsed", "quoted", "inferred"]
"""The field's type reads this value in the words; or it is the words; or only the model says that they mean it."""

_QUOTED_TYPES = frozenset({"text", "name", "city", "address"})
_NEVER_INFERRED = frozenset({"phone", "email"})
# Scripts from Thai on are mostly written without spaces, so a quotation may begin anywhere in them.
_WORD_CHARACTER = r"[^\W\u0e00-\U0010ffff]"


class Grounded(NamedTuple):
    name: str
    value: Any
    evidence: Evidence
    words: str


def grounded_values(claims: Iterable[Mapping[str, str]], message: Message, situation: Situation) -> list[Grounded]:
    """One for a field at most, and no words serve two fields."""
    found: dict[str, Grounded] = {}
    for claim in sorted(claims, key=lambda claim: claim["field"] not in situation.asked):
        with suppress(ValueError, OverflowError):
            value = _grounded(claim, message, situation)
            if value and not any(_repeats(value, other) for other in found.values()):
                found.setdefault(value.name, value)
    return list(found.values())


def grounded_pick(claims: Iterable[Mapping[str, str]], text: str, situation: Situation) -> Pick | None:
    question = situation.question
    numbered = {str(number): option for number, option in enumerate(question.options, 1)}
    options = {option.label: option for option in question.options} | numbered
    for claim in claims if question.kind == "choice" else ():
        if claim["field"] in question.fields and claim["value"] in options and _quotation(claim["words"], text):
            return Pick(claim["field"], options[claim["value"]].value)
    return None


def _repeats(value: Grounded, other: Grounded) -> bool:
    """A date and a time may share "tomorrow at 5", if their own types find them there."""
    return value.words == other.words and (
        value.value == other.value or "parsed" not in (value.evidence, other.evidence)
    )


def _grounded(claim: Mapping[str, str], message: Message, situation: Situation) -> Grounded | None:
    name, text, variables = claim["field"], message.utterance.text, situation.variables
    if not variables or not (field := variables.graph.fields.get(name)) or variables.graph.needs_asking(name):
        return None
    graph, is_asked = variables.graph, name in situation.asked
    kind = graph.type_of(name)
    if field.verbatim:
        return Grounded(name, text, "quoted", text) if is_asked else None
    if field.type in _QUOTED_TYPES:
        quoted = _quotation(claim["value"], text)
        if not quoted or not any(map(is_content, _normals(message, quoted))):
            return None
        return Grounded(name, kind.check(quoted[0], field, graph.locale), "quoted", quoted[0])
    if not (quoted := _quotation(claim["words"], text)):
        return None
    value = kind.check(claim["value"], field, graph.locale)
    mentions = list(_mentions(name, quoted, message, variables, is_asked))
    if any(each.value == value and not each.doubt for each in mentions) or value in _numbers(quoted[0], variables):
        return Grounded(name, value, "parsed", quoted[0])
    # No model can know which way round 03/04 was meant, or mend February 30.
    is_unknowable = any(each.doubt in ("ambiguous", "impossible") for each in mentions)
    if field.type in _NEVER_INFERRED or is_unknowable:
        return None
    return Grounded(name, value, "inferred", quoted[0])


def _quotation(words: str, text: str) -> re.Match[str] | None:
    """Where the message has these words, in the user's own spelling."""
    if not any(map(str.isalnum, words)) or len(words) > len(text):
        return None
    pattern = r"\s+".join(map(re.escape, words.split()))
    return re.search(rf"(?<!{_WORD_CHARACTER}){pattern}(?!{_WORD_CHARACTER})", text, re.IGNORECASE)


def _normals(message: Message, quoted: re.Match[str]) -> list[str]:
    return message.utterance.normals[slice(*message.utterance.covering(*quoted.span()))]


def _mentions(
    name: str, quoted: re.Match[str], message: Message, variables: Variables, is_asked: bool
) -> Iterator[Mention]:
    graph, utterance = variables.graph, message.utterance
    start, end = utterance.covering(*quoted.span())
    context = Context(graph.fields[name], variables.now, graph.locale, is_asked, message.free, message.senses)
    for mention in graph.type_of(name).find(utterance, context):
        if mention.start < end and start < mention.end and (is_asked or mention.clarity > Clarity.BARE):
            yield mention


def _numbers(words: str, variables: Variables) -> list[int]:
    """Those in a language that the field types do not read."""
    if (language := variables.graph.locale.language) == "en":
        return []
    with suppress(ValueError):
        words = alpha2digit(words, language, 0)
    return [int(digits) for digits in re.findall(r"(?<![\d.,:])\d+(?![.,:]?\d)", words)]
