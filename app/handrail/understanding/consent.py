"""Whether a message is a plain, unconditional yes. Every word must be accounted for, because a yes lets a write go."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from handrail.fields.words import (
    ASSENT,
    CONDITION,
    CONTRAST,
    FUNCTION,
    NEGATION,
    OFFSET,
    QUESTION,
    WEAK_YES,
    WRONG,
    stem,
)
from handrail.understanding.gist import Gist, Meaning
from handrail.understanding.message import Clause, Message
from handrail.understanding.offers import Offer, beyond_assent, offer_in

_HARMLESS_ACTS = frozenset(["yes", "thanks", "greeting", "farewell", "go_on", "urgent", "worried"])
_RESERVATIONS = (
    NEGATION | CONDITION | CONTRAST | OFFSET | WRONG | {"or", "instead", "rather", "wait", "only", "myself"}
) - {"correct"}
_RESERVED_ANYWHERE = frozenset(["instead", "rather", "1st"])
_WISHES = frozenset(["amend", "cancel", "go_back", "restart", "person", "no", "hedge", "hold_on"])
_BEFORE_AN_INDIRECT_QUESTION = frozenset(
    ["know", "me", "us", "ask", "see", "wondering", "wonder", "out", "and", "please"]
)
_CONSEQUENCES = frozenset(["then", "so", "case"])
_MERE_MANNERS = frozenset(["you", "ok", "okay", "alright", "right", "fine", "works"])
_UNFINISHED = frozenset(["is", "was", "i", "we", "my", "to", "of", "with", "about", "like", "well"])
_THE_SPEAKER = frozenset(["i", "ill", "im", "my"])
_ADDITIONS = frozenset(["too", "also", "both", "again"])
_MOST_CLAUSES = 12
_FIRST_SYMBOL = "\u2600"
_SURE, _FAIRLY_SURE, _NOT_AGAINST = 0.55, 0.4, 0.25

_Kind = Literal["nothing", "yes", "no", "question", "other"]


class Consent(NamedTuple):
    verdict: Literal["yes", "no", "qualified", "absent"]
    has_question: bool = False


def consent(
    message: Message, acts: Collection[str], question: str, gist: Gist, known: frozenset[str] = frozenset()
) -> Consent:
    """`known` holds the stems of the task itself, which a yes may repeat."""
    if "no" in acts:
        return Consent("qualified" if "yes" in acts else "no")
    if len(message.clauses) > _MOST_CLAUSES:
        return Consent("qualified" if "yes" in acts else "absent")
    offer, beyond = offer_in(question, known), beyond_assent(message)
    if offer.is_repeated(message, beyond) and _is_unreserved(message):
        return Consent("yes")
    kinds = {_kind(message, clause, offer, gist, "yes" in acts) for clause in message.clauses}
    if "yes" not in acts and "yes" not in kinds:
        # A bare "cancel" could be the answer, or the end of the request.
        is_either = "cancel" in offer.verbs and "cancel" in acts
        return Consent("qualified" if is_either else "no" if "no" in kinds else "absent")
    is_own_verb = (
        offer.undoes
        and [message.utterance.at(at) for at in beyond] == [*offer.verbs]
        and message.utterance.at(beyond[0] + 1) in ("", ".", ",", "please")
    )
    is_plain = (_HARMLESS_ACTS | ({"cancel"} if is_own_verb else set())).issuperset(acts) and kinds <= {
        "nothing",
        "yes",
        "question",
    }
    is_plain = is_plain and not (offer.undoes and beyond and not is_own_verb) and not _has_a_proviso(message)
    is_plain = is_plain and ("yes" in kinds or _is_outright(message, acts, "question" in kinds))
    return Consent("yes" if is_plain else "qualified", "question" in kinds)


def _is_unreserved(message: Message) -> bool:
    has_more = any(clause.asks for clause in message.clauses) or not _ADDITIONS.isdisjoint(message.utterance.normals)
    return not (has_more or _has_a_proviso(message) or _breaks_off(message))


def _breaks_off(message: Message) -> bool:
    # From the text, because the words leave out an "um".
    last = message.utterance.text.rstrip(" ,.-…").rpartition(" ")[2].lower()
    is_open = message.utterance.normals[-1] in ("and", "so", "the", "just", "i", "my") and message.free[-1]
    return is_open or last in ("um", "umm", "uh", "er", "erm")


def _has_a_proviso(message: Message) -> bool:
    """Conditions that pass as politeness elsewhere: "if it's free", and "is it free? Then yes"."""
    normals = message.utterance.normals
    asked = next((clause.end for clause in message.clauses if clause.asks), len(normals))
    has_yes_before = any(
        act.meaning == "yes" and act.end <= asked and not message.clause_at(act.start).asks for act in message.acts
    )
    if not (has_yes_before or _CONSEQUENCES.isdisjoint(normals[asked:])):
        return True
    return any(
        normals[start] == "if" and not _MERE_MANNERS.intersection(normals[start:end]) for start, end, _ in message.acts
    )


def _is_outright(message: Message, acts: Collection[str], has_question: bool) -> bool:
    """Whether some yes is the speaker's own, is about the whole, and is more than a way to begin or to leave."""
    utterance = message.utterance
    # "Yes, hello?" answers the phone.
    if _breaks_off(message) or message.acts[-1].meaning == "greeting":
        return False
    for start, end, meaning in message.acts:
        if meaning != "yes" or message.free[start]:
            continue
        clause = message.clause_at(start)
        spoken = {at for act in message.acts for at in range(act.start, act.end)}
        # "The date is fine", "she said yes", "yes to the time".
        is_about_a_part = any(
            at not in spoken and utterance.at(at) not in FUNCTION | ASSENT for at in range(clause.start, start)
        )
        is_about_a_part |= utterance.at(start - 1) == "the"
        is_about_a_part |= utterance.at(end) == "to" and utterance.at(end + 1) == "the"
        is_weak = WEAK_YES.issuperset(utterance.normals[start:end]) and start == clause.start
        runs_on = "farewell" in acts or (has_question and utterance.at(end) != ".")
        runs_on |= utterance.text.endswith(("..", "…"))
        runs_on |= utterance.normals[-1] in _UNFINISHED and message.free[-1]
        if not is_about_a_part and not (is_weak and runs_on):
            return True
    return False


def _kind(message: Message, clause: Clause, offer: Offer, gist: Gist, follows_yes: bool) -> _Kind:
    utterance = message.utterance
    if any(word in CONTRAST or (word >= _FIRST_SYMBOL and not word.isalnum()) for word in message.left(clause.words)):
        return "other"
    left = [at for at in clause.words if message.free[at] and not utterance.words[at].is_mark]
    words = [utterance.at(at) for at in left]
    telling = [word for word in words if word in _RESERVATIONS or not (word in FUNCTION or word in ASSENT)]
    in_acts = {at for act in message.acts for at in range(act.start, act.end)}
    names_a_value = any(not message.free[at] and at not in in_acts for at in clause.words)
    if names_a_value and not _ADDITIONS.isdisjoint(words):
        return "other"
    if not words or not (telling or clause.asks):
        return "nothing"
    # Without the yes that may open the clause, which would drown what follows it.
    meaning = gist.of(message.senses.vector(left[0], clause.end))
    if clause.is_inquiry:
        return _inquiry(message, clause, left, meaning)
    if any(word in _RESERVATIONS or word in _ADDITIONS or word[0].isdigit() for word in words):
        return "no" if meaning.act == "no" and meaning.score > _FAIRLY_SURE else "other"
    is_echo = all(stem(word) in offer.stems or word == "make" for word in telling)
    if meaning.act == "no" and meaning.score > _FAIRLY_SURE and not (is_echo and follows_yes):
        return "no"
    if meaning.act == "question" and meaning.score > _SURE - 0.05:
        return "question" if clause.asks or words[0] in ("i", "id", "please") else "other"
    if follows_yes:
        # What speakers say of themselves is seldom agreement: "yep, I'm checking my diary".
        least = _FAIRLY_SURE if _THE_SPEAKER.isdisjoint(words) else _SURE
        agrees = meaning.act in ("yes", "thanks", "greeting") and meaning.score > least
        # Praise comes in endless words: "yes, that sounds mint".
        is_verdict = (
            len(telling) == 1 and words[0] in ("that", "thats") and words[1] in ("is", "sounds", "looks", telling[0])
        )
        is_praise = is_verdict and meaning.act in ("yes", "thanks") and meaning.score > _NOT_AGAINST
        return "nothing" if is_echo or agrees or is_praise else "other"
    if is_echo and not clause.asks and words[:2] == ["make", "the"] and len(words) == 3 and meaning.act not in _WISHES:
        return "yes"
    if meaning.act != "yes" or clause.asks:
        return "other"
    if not is_echo:
        is_a_noun = len([word for word in words if word not in ("the", "a", "an", "my")]) < 2
        return "yes" if meaning.score > _SURE and not is_a_noun else "other"
    verb = next(at for at in left if utterance.at(at) == telling[0])
    return "yes" if offer.is_ordered(message, verb) and meaning.score > _NOT_AGAINST else "other"


def _inquiry(message: Message, clause: Clause, left: list[int], meaning: Meaning) -> _Kind:
    """A question may stand beside a yes, unless it is a wish in disguise: "is there anything earlier?"."""
    utterance = message.utterance
    reservations = _RESERVED_ANYWHERE | (
        set() if not QUESTION.isdisjoint(message.left(clause.words)) else _RESERVATIONS - {"or", "when"}
    )
    doubts = [
        at
        for at in left
        if utterance.at(at) in reservations
        and not (utterance.at(at) in ("if", "whether") and utterance.at(at - 1) in _BEFORE_AN_INDIRECT_QUESTION)
    ]
    is_wish = meaning.act in _WISHES and meaning.score > _FAIRLY_SURE
    has_a_subject = any(utterance.at(at) not in FUNCTION | ASSENT for at in clause.words) or meaning.act == "question"
    return "question" if has_a_subject and not is_wish and not doubts else "other"
