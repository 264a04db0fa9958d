"""What a unit did: its notes, and how its steps ended."""

from typing import NamedTuple

from pbem.board.hexes import label
from pbem.files.orders.writing import write_order, write_postures, write_step
from pbem.model.events import Note, Noted, StepEnded
from pbem.model.orders import TRAVEL, UNCHANGED, Postures, Step, Trigger, UnitOrder, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Unit
from pbem.report.page.blocks import Tone, strong
from pbem.report.words.phrases import Clause


class Wording(NamedTuple):
    did: str
    does: str
    rest: str
    tone: Tone = Tone.PLAIN


NOTES = {
    Note.DEPLOYED: Wording("set up", "sets up", "at {hex}"),
    Note.ENTERED: Wording("entered the map", "enters the map", "at {hex}", Tone.GAIN),
    Note.PLACED: Wording("was placed by the referee", "is placed", "at {hex}", Tone.ALERT),
    Note.PUSHED: Wording("was shoved off the road", "is shoved", "into {hex}", Tone.ALERT),
    Note.WITHDREW: Wording("withdrew from the contest", "withdraws", "to {hex}", Tone.ALERT),
    Note.EXITED: Wording("left the map", "leaves the map", "from {hex}"),
    Note.REMOVED: Wording("was removed by the referee", "is removed", "from {hex}", Tone.ALERT),
    Note.LOADED: Wording("loaded", "loads", "{passenger} at {hex}"),
    Note.UNLOADED: Wording("unloaded", "unloads", "{passenger} at {hex}"),
    Note.DUG_IN: Wording("dug in", "is dug in", "at {hex}"),
    Note.PULLED_OFF: Wording("pulled off the road", "pulls off the road", "at {hex}"),
    Note.AMBUSH_SET: Wording("set an ambush", "has its ambush set", "for {hex}"),
    Note.AMBUSH_LIFTED: Wording("gave up the ambush", "gives up its ambush", "on {hex}"),
    Note.CONTESTED: Wording("met the enemy head-on", "meets the enemy", "in {hex}", Tone.ALERT),
    Note.REPULSED: Wording("ran into the enemy", "runs into the enemy", "at {hex}", Tone.ALERT),
    Note.HELD_UP: Wording("waited for room", "waits for room", "in {hex}"),
    Note.PAUSED: Wording("paused on contact", "pauses", "at {hex}", Tone.ALERT),
    Note.RESUMED: Wording("moved on again", "moves on again", "from {hex}"),
    Note.WITHDRAWING: Wording("began to fall back", "falls back", "from {hex}", Tone.ALERT),
    Note.TRIGGERED: Wording("acted on a 'when' order", "acts on a 'when' order", "at {hex}"),
    Note.PANICKED: Wording("panicked", "panics", "at {hex}", Tone.ALERT),
    Note.CLEARING: Wording("made headway with the mines", "works on the mines", "at {hex}"),
    Note.CLEARED: Wording("cleared the minefield", "clears the minefield", "at {hex}", Tone.GAIN),
}

FINISHED = {
    Verb.MOVE: ("reached", "{hex}"),
    Verb.FOLLOW: ("followed", "{unit} to {hex}"),
    Verb.TAKE_COVER: ("took cover", "at {hex}"),
    Verb.LOAD: ("already had", "{unit} aboard"),
    Verb.UNLOAD: ("finished unloading", "at {hex}"),
    Verb.PULL_OFF: ("was already off the road", "at {hex}"),
    Verb.DIG_IN: ("was already dug in", "at {hex}"),
    Verb.EXIT: ("left the map", "from {hex}"),
    Verb.AMBUSH: ("lay in ambush", "for {target}"),
    Verb.OVERRUN: ("finished overrunning", "{target} and came out at {hex}"),
    Verb.CLEAR_WRECK: ("cleared a wreck", "from {target}"),
    Verb.CLEAR_MINES: ("finished work on the mines", "at {target}"),
    Verb.DEPLOY: ("set up", "at {hex}"),
}

UNSAID = frozenset(Verb) - FINISHED.keys()
"""To tell that one of these was done would only repeat the player's own orders."""

NOTED_AS = {
    Verb.LOAD: Note.LOADED,
    Verb.UNLOAD: Note.UNLOADED,
    Verb.PULL_OFF: Note.PULLED_OFF,
    Verb.DIG_IN: Note.DUG_IN,
    Verb.EXIT: Note.EXITED,
    Verb.AMBUSH: Note.AMBUSH_SET,
    Verb.CLEAR_MINES: Note.CLEARED,
    Verb.DEPLOY: Note.DEPLOYED,
}
"""The note that already tells of a step's success."""


def note_clause(event: Noted, foreseen: bool = False) -> Clause:
    wording = NOTES[event.note]
    rest = wording.rest.format(hex=label(event.hex), passenger=strong(event.passenger))
    verb = wording.does if foreseen else wording.did
    return Clause(strong(event.unit), verb, rest, tone=wording.tone)


def step_clause(event: StepEnded, journey: str = "", time: str = "") -> Clause:
    """`journey` says where it came from, and `time` when it ended."""
    step, hex = event.step, label(event.hex)
    if event.outcome is Outcome.DONE:
        verb, rest = FINISHED[step.verb]
        rest = rest.format(
            hex=hex,
            unit=strong(step.unit),
            target=label(step.hexes[0]) if step.hexes else strong(step.contact),
        )
        return Clause(strong(event.unit), verb, rest + journey + time, tone=Tone.ROUTINE)
    verb = "stopped" if step.verb in TRAVEL else f"gave up '{write_step(step)}'"
    rest = f"at {hex}{journey and f' ({journey.strip()})'}{time}"
    return Clause(strong(event.unit), verb, rest, f": {event.outcome.words}", Tone.ALERT)


def trigger_clause(event: Noted, trigger: Trigger, ending: StepEnded | None) -> Clause:
    """`ending` is of the step that it displaced."""
    name, order = strong(event.unit), write_postures(Postures(when=(trigger,)))
    if ending:
        rest = f"at {label(event.hex)}"
        verb = "broke off its move" if ending.step.verb in TRAVEL else "broke off"
        what = "" if ending.step.verb in TRAVEL else f"'{write_step(ending.step)}' "
        return Clause(name, verb, what + rest, f", on the order '{order}'")
    if trigger.steps is None and trigger.postures != UNCHANGED:
        change = f"to '{write_postures(trigger.postures)}'"
        return Clause(name, "went over", change, ", on a 'when' order", Tone.ROUTINE)
    return Clause(name, "acted", f"on '{order}'")


def steps_left(unit: Unit) -> str:
    """With how far the first has come."""
    words = steps_in_words(unit.steps)
    if not unit.progress or unit.steps[0].verb in (Verb.WAIT_UNTIL, Verb.WAIT_FOR):
        return words
    if count := unit.steps[0].count:
        return f"{words} ({unit.progress} of the {count} already done)"
    return f"{words} (already begun)"


def steps_in_words(steps: tuple[Step, ...]) -> str:
    return write_order(UnitOrder(steps))
