"""The one place where things are decided: (graphs, conversation, input) -> (conversation, next effect)."""

from collections.abc import Iterable

from handrail.dialogue import calls, questions, repair, trail
from handrail.dialogue.commands import Change, Command, Pick, SetValue, Signal
from handrail.dialogue.conversation import Conversation, Line, Underway
from handrail.dialogue.events import Decision, Effect, Input, Judge, Judged, Message, Note, Perform, Reply
from handrail.dialogue.questions import Asked
from handrail.dialogue.scene import Catalog, Scene
from handrail.dialogue.variables import digest
from handrail.dialogue.walk import Stop, walk
from handrail.graphs.expressions import ExpressionError

MISSES_BEFORE_A_PERSON = 3


def advance(catalog: Catalog, conversation: Conversation, given: Input) -> Decision:
    scene = Scene(catalog, conversation.copy())
    try:
        effect = _decide(scene, given)
    except ExpressionError as error:
        run = scene.conversation.latest_run
        scene.notes.append(Note("error", run.place.node if run else "", False, str(error)))
        scene.conversation.end_reason, scene.conversation.pending = "error", None
        scene.say("ended_error")
        if any(each.write for run in scene.conversation.runs for each in [*run.trail, *run.rewound]):
            scene.say("writes_stand")
        effect = _reply(scene, None)
    return Decision(scene.conversation, effect, scene.notes)


def replay(catalog: Catalog, inputs: Iterable[Input]) -> Conversation:
    conversation = Conversation()
    for given in inputs:
        conversation = advance(catalog, conversation, given).conversation
    return conversation


def _decide(scene: Scene, given: Input) -> Effect:
    stop = _take(scene, given) or walk(scene)
    if isinstance(stop, Perform | Judge):
        return stop
    deferred, scene.underway.deferred = scene.underway.deferred, None
    if deferred and scene.conversation.pending:
        # The token was refused again. All else waits for that step, but a person can still be had.
        deferred = tuple(each for each in deferred if each == Signal("person"))
    if deferred and stop and scene.conversation.waiting_for_person in (None, "requested"):
        repair.apply(scene, deferred)
        stop = walk(scene)
    elif deferred and scene.conversation.end_reason == "completed" and _asks_for_change(scene, deferred):
        scene.say("change_declined")
    return stop if isinstance(stop, Perform | Judge) else _reply(scene, stop)


def _take(scene: Scene, given: Input) -> Stop | None:
    if isinstance(given, Message):
        return _take_message(scene, given)
    if not isinstance(given, Judged):
        return calls.settle(scene, given)
    if given.holds is None:
        scene.say("read_failed")
        return questions.ask_retry(scene)
    scene.underway.verdicts[given.rule] = given.holds
    return None


def _take_message(scene: Scene, message: Message) -> Stop | None:
    conversation = scene.conversation
    interrupted, conversation.underway = conversation.underway, Underway(message.moment, digest(message.commands))
    conversation.timezone = message.timezone or conversation.timezone
    conversation.memory, conversation.outcome = (
        conversation.memory | message.memory,
        conversation.outcome if interrupted else None,
    )
    if interrupted:
        scene.underway.lines, scene.underway.content = interrupted.lines, interrupted.content
        scene.underway.picked, scene.underway.stalled = interrupted.picked, interrupted.stalled
    if conversation.pending or interrupted:
        # A message that is sent again has been applied already, and a yes cannot be to what has yet to be asked.
        if not interrupted or interrupted.heard != scene.underway.heard or interrupted.deferred:
            scene.underway.deferred = tuple(each for each in message.commands if each != Signal("yes"))
        return calls.resume(scene) if conversation.pending else None
    # The commands come first, because they refer to what was on offer before the look-ups run again.
    repair.apply(scene, message.commands)
    if message.moment.idle and conversation.runs and not (conversation.waiting_for_person or conversation.end_reason):
        conversation.covered = False
        trail.refresh(scene)
    return None


def _asks_for_change(scene: Scene, commands: Iterable[Command]) -> bool:
    values = scene.conversation.finished[-1].values
    return any(
        isinstance(each, Change | Pick)
        or each == Signal("cancel")
        or (isinstance(each, SetValue) and values.get(each.name) != each.value)
        for each in commands
    )


def _reply(scene: Scene, asked: Asked | None) -> Reply:
    conversation, underway = scene.conversation, scene.underway
    lines = underway.lines
    if asked and asked.question.kind != "human":
        if asked.question.kind != "confirmation" and conversation.runs:
            lines = [*_read_back(scene), *lines]
        # Someone who asked for time is left in peace, unless there is a question that they have not seen.
        if not (underway.quiet and asked.question == conversation.question):
            lines.append(Line(asked.question.text, asked.template))
        if offer := "offer_person" if conversation.misses >= MISSES_BEFORE_A_PERSON else underway.offer:
            lines.append(scene.line(offer))
    # A yes lasts until the next question. Asking for a new token is not one.
    conversation.covered &= bool(asked and asked.question.reason == "token_refused")
    conversation.earlier_question = conversation.question if asked else None
    conversation.question = asked.question if asked else None
    conversation.last_content = questions.join(underway.content) if asked else ""
    conversation.underway = None
    conversation.turn += 1
    return Reply(questions.join([line.text for line in lines]), " ".join(line.template for line in lines))


def _read_back(scene: Scene) -> list[Line]:
    values = dict.fromkeys(
        scene.variables.describe(name) for name in scene.underway.corrected if name in scene.run.values
    )
    return [scene.line("noted", value=", ".join(values).rstrip("."))] if values else []
