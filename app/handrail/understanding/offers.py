"""What a question offers to do, and whether a reply orders just that."""

import re
from functools import lru_cache
from typing import NamedTuple

from handrail.fields.phrases import english, word_set
from handrail.fields.words import ASSENT, FUNCTION, stem, stems_of
from handrail.understanding.message import Message

_VERB = re.compile(r"\b(?:(?:shall|should|can|may) (?:i|we)|(?:me|us) to) (\w+)")
_UNDOING = word_set(english("words")["undoing"])
_DETERMINERS = frozenset(["the", "a", "an", "my", "our"])
_OBJECTS = _DETERMINERS | {"it", "that", "this", "them", "me", "us", "away"}
_EMPTY = (FUNCTION | ASSENT) - {"ill", "there", "want", "wanted", "really", "be", "have", "will", "myself"}
_BEFORE_AN_ORDER = frozenset(["please", "just", "kindly", "lets", "you", "can", "may", "do", "and", "go", "oh", "well"])


class Offer(NamedTuple):
    stems: frozenset[str]
    """Of the question and of the task, which a yes may repeat."""
    verbs: frozenset[str]
    undoes: bool
    """To "shall I cancel it?", the usual ways to agree ("book it", "see you then") mean the opposite."""

    def is_ordered(self, message: Message, verb: int) -> bool:
        """The task's own words agree only as an order, "send it". By themselves they name something: "the postage"."""
        utterance = message.utterance
        before = message.left(range(message.clause_at(verb).start, verb))
        has_object = utterance.at(verb + 1) in _OBJECTS or utterance.at(verb) in self.verbs
        return has_object and _BEFORE_AN_ORDER.issuperset(before)

    def is_repeated(self, message: Message, words: list[int]) -> bool:
        """Whether these words are its own verb and an object: "cancel it", "cancel my visit"."""
        utterance = message.utterance
        if not words or utterance.at(words[0]) not in self.verbs or not self.is_ordered(message, words[0]):
            return False
        nouns, after = [stem(utterance.at(at)) for at in words[1:]], utterance.at(words[0] + 1)
        is_the_thing = all(each in self.stems and each not in map(stem, self.verbs) for each in nouns)
        is_bare = after == "it" or (after in ("", ".", "please") and "please" in utterance.normals)
        return (is_bare and not nouns) or (after in _DETERMINERS and bool(nouns) and is_the_thing)


@lru_cache(maxsize=256)
def offer_in(question: str, known: frozenset[str]) -> Offer:
    verbs = frozenset(_VERB.findall(question.lower())) or _UNDOING.intersection(re.findall(r"\w+", question.lower()))
    return Offer(stems_of(question) | known, verbs, not _UNDOING.isdisjoint(verbs))


def beyond_assent(message: Message) -> list[int]:
    """The words that say more than yes and thanks, questions aside. "I'll be there" does, with grammar alone."""
    polite = {
        at for act in message.acts if act.meaning in ("yes", "thanks", "aside") for at in range(act.start, act.end)
    }
    return [
        at
        for at, word in enumerate(message.utterance.words)
        if not (at in polite or word.is_mark or word.normal in _EMPTY)
        and not message.clause_at(at).asks_for_information
    ]
