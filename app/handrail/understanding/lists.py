"""Values that come several at once, and values that belong to one item of a list."""

from collections.abc import Iterator

from handrail.dialogue.commands import Change, Command, Pick, SetValue, Unclear
from handrail.dialogue.variables import OPTION, Variables, key_of, keyed
from handrail.fields.phrases import english, word_set
from handrail.understanding.claims import Claim
from handrail.understanding.message import Message
from handrail.understanding.qualifiers import denial

_ADDING, _EVERY = (word_set(english("words")[kind]) for kind in ("adding", "every"))


def combined(claims: list[Claim], message: Message, variables: Variables) -> Command | None:
    """What a list becomes: "a and b" replaces it, "also c" adds to it, and "not a" takes from it."""
    name, is_field = claims[0].name, claims[0].name in variables.graph.fields
    if doubted := next((claim.mention for claim in claims if claim.mention.doubt), None):
        return Unclear(name, doubted.doubt or "unsure")
    named, denied = list[str](), list[str]()
    for claim in sorted(claims, key=lambda each: each.span):
        span = denial(message.utterance, *claim.span)
        # Where each item gets an answer, "the lamp doesn't work" is that answer, and keeps the lamp.
        if span and span[0] == claim.mention.start and name in variables.graph.per_item.values():
            span = None
        if span:
            message.explain(*span)
        # "Without a or b" denies both.
        is_denied = bool(span or (denied and message.utterance.at(claim.mention.start - 1) in ("or", "nor")))
        (denied if is_denied else named).extend(
            claim.mention.value.split(",") if not is_field else [claim.mention.value]
        )
    held = variables.chosen(name) if is_field else [OPTION + key for key in keyed(variables.chosen(name))]
    normals = message.utterance.normals
    is_restated = set(named) <= set(held) and {"just", "only"}.isdisjoint(normals)
    keeps = bool(denied) or is_restated or not _ADDING.isdisjoint(normals)
    values = [each for each in dict.fromkeys([*(held if keeps else []), *named]) if each not in denied]
    if set(values) == set(held):
        return None
    if not values:
        return Change(name)
    return SetValue(name, values) if is_field else Pick(name, ",".join(values))


def items_meant(claim: Claim, items: list[Claim], message: Message, variables: Variables) -> Iterator[str]:
    """The keys of the items that a value is said of: "the lamp is broken". One empty key if the words do not say."""
    clauses = message.clauses
    here = clauses.index(message.clause_at(claim.mention.start))
    # "The lamp, it's broken" names its item in the clause before.
    for clause in clauses[max(0, here - 1) : here + 1][::-1]:
        if named := [each for each in items if each.mention.start in clause.words and each.mention.value]:
            for each in named:
                value = each.mention.value
                yield from (
                    [key_of(value)] if each.name in variables.graph.fields else value.replace(OPTION, "").split(",")
                )
            return
    is_for_all = not _EVERY.isdisjoint(message.utterance.normals)
    yield from variables.items(variables.graph.per_item[claim.name]) if is_for_all else [""]
