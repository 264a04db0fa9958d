"""The words of the order language, and the names that cannot be mistaken for them."""

import re

from pbem.files import limits
from pbem.files.mistakes import MistakeError
from pbem.files.text import folded, keyword
from pbem.model.orders import Verb
from pbem.model.scenario import REFEREE
from pbem.model.wording import shown

STEPS = {
    Verb.MOVE: ("move D4 H6", "Go through these hexes."),
    Verb.WAIT: ("wait 3", "Let so many increments pass."),
    Verb.WAIT_UNTIL: ("wait until 8", "Wait for that increment."),
    Verb.WAIT_FOR: ("wait for UNIT", "Wait until that unit has finished its steps."),
    Verb.FOLLOW: ("follow UNIT", "Keep behind that unit."),
    Verb.TAKE_COVER: ("take cover", "Make for the nearest cover."),
    Verb.STOP: ("stop", "Drop all steps."),
    Verb.SHOOT: ("shoot 2", "Stay until it has fired so many times."),
    Verb.LOAD: ("load UNIT", "Take that unit aboard."),
    Verb.UNLOAD: ("unload", "Set its passenger down."),
    Verb.PULL_OFF: ("pull off", "Leave the road free for others."),
    Verb.DIG_IN: ("dig in", "Dig in, or entrench."),
    Verb.EXIT: ("exit", "Leave the map from a hex on its edge."),
    Verb.AMBUSH: ("ambush F7", "Set an ambush on that hex."),
    Verb.OVERRUN: ("overrun F7", "Overrun that hex or contact."),
    Verb.CLEAR_WRECK: ("clear wreck F7", "Remove a wreck from that hex."),
    Verb.BOMBARD: ("bombard J8", "Fire on that hex, seen or not."),
    Verb.ASSAULT: ("assault F7", "Close assault that hex or contact."),
    Verb.CLEAR_MINES: ("clear mines F7", "Try to clear that minefield."),
    Verb.DEPLOY: ("deploy C3", "Set up in that hex, on turn 0."),
}
"""For each, an example and its meaning."""

POSTURES = {
    "fire": ("fire hold", "When it fires."),
    "on_contact": ("on contact continue", "What it does on meeting the enemy while moving."),
    "contest": ("contest 2", "Rounds that it fights for a contested hex, or hold."),
    "targets": ("targets tank gun", "Contacts, classes or hexes, best first."),
    "max_range": ("max range 6", "The longest range at which it fires, or any."),
    "aim": ("aim hex", "At one unit, or at the whole hex."),
    "opportunity": ("opportunity no", "Kampfpanzer: whether it takes opportunity fire."),
    "combine": ("combine UNIT UNIT", "Kampfpanzer: the units that join in its attack."),
    "when": ("when attacked then take cover", "Triggers, whose orders replace its own."),
}

BARE = frozenset({Verb.TAKE_COVER, Verb.STOP, Verb.UNLOAD, Verb.PULL_OFF, Verb.DIG_IN, Verb.EXIT})
COUNTED = frozenset({Verb.WAIT, Verb.WAIT_UNTIL, Verb.SHOOT})
WITH_UNIT = frozenset({Verb.WAIT_FOR, Verb.FOLLOW, Verb.LOAD})
WITH_CONTACT = frozenset({Verb.OVERRUN, Verb.ASSAULT})
REPEATED = frozenset({Verb.BOMBARD, Verb.ASSAULT, Verb.CLEAR_MINES})

KEYWORDS: dict[str, str] = {
    **{str(name): name for name in (*STEPS, *POSTURES)},
    "entrench": Verb.DIG_IN,
    "go": Verb.MOVE,
    "moves": Verb.MOVE,
    "close_assault": Verb.ASSAULT,
    "clear_mine": Verb.CLEAR_MINES,
    "target": "targets",
    "if": "when",
    "opportunity_fire": "opportunity",
}
"""Every spelling, with the step or posture that it names."""

COUNTS = ("count", "times")
AIMED_AT = ("hex", "at", "contact", "target")
CARRY_ON = ("carry_on", "no_change", "no_orders")
"""Names a unit and changes nothing."""
HEADERS = ("game", "side", "turn", "revision", "ready")
UNITS = ("units", "orders")
DEFAULTS = ("defaults", "default", "all", "all_units")
CONDITIONS = {
    "contact": ("contact tank", "It sees an enemy: of this class, or any."),
    "within": ("within 4", "It sees that enemy within so many hexes."),
    "attacked": ("attacked", "It is attacked."),
    "hits": ("hits 2", "It has taken so many hits."),
    "enemy_in": ("enemy in F7", "An enemy is seen in that hex."),
}
CLAUSE_WORDS = frozenset({*STEPS, *POSTURES, "entrench", "steps", "then", "and"})
RESERVED = CLAUSE_WORDS | {*HEADERS, *UNITS, *DEFAULTS, "contact", "none", "null", REFEREE}

YES = frozenset({"yes", "true", "on"})
NO = frozenset({"no", "false", "off"})

NAME = re.compile(r"(?=[0-9_-]*[a-z])[a-z0-9][a-z0-9_-]*")
CONTACT = re.compile(r"contact[-_]?#?([0-9]{1,6})")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")  # Windows has no files of these names


def example_of(name: str) -> str:
    return (POSTURES.get(name) or CONDITIONS.get(name) or STEPS[Verb(name)])[0]


def checked_name(written: str) -> str:
    """A unit's id or a side's name, as a scenario or a referee may give one."""
    name = folded(written)
    if not NAME.fullmatch(name) or len(name) > limits.NAME or name.endswith(("-", "_")):
        fix = f"Use up to {limits.NAME} letters from a to z, digits and hyphens."
        raise MistakeError(f"{shown(written)} cannot be a name.", fix)
    if keyword(name) in RESERVED or CONTACT.fullmatch(name) or _DEVICE.fullmatch(name):
        raise MistakeError(f"{shown(name)} is a reserved word.", "Choose another name.")
    return name
