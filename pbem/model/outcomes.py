"""The ways in which a step can end."""

from enum import StrEnum


class Outcome(StrEnum):
    DONE = "done"
    CONTACT = "contact"
    HIT = "hit"
    TRIGGERED = "triggered"
    MINEFIELD = "minefield"
    ENEMY_IN_HEX = "enemy_in_hex"
    WITHDREW = "withdrew"
    PUSHED = "pushed"
    HEX_FULL = "hex_full"
    NO_ROUTE = "no_route"
    NO_COVER = "no_cover"
    NOT_THERE = "not_there"
    NO_ROOM_ABOARD = "no_room_aboard"
    NO_PASSENGER = "no_passenger"
    NOT_AT_EDGE = "not_at_edge"
    NOT_ADJACENT = "not_adjacent"
    OUT_OF_RANGE = "out_of_range"
    NO_SIGHT = "no_sight"
    NO_OBSERVER = "no_observer"
    LINE_BLOCKED = "line_blocked"
    NO_TARGET = "no_target"
    FRIENDS_THERE = "friends_there"
    NO_ARMOUR = "no_armour"
    NO_WRECK = "no_wreck"
    CANNOT_OVERRUN = "cannot_overrun"
    UNABLE = "unable"
    PANIC = "panic"
    DESTROYED = "destroyed"
    OVERRULED = "overruled"

    @property
    def words(self) -> str:
        """To follow a colon, as in "stopped at F7 on 9: minefield"."""
        return _WORDS[self]


_WORDS = {
    Outcome.DONE: "done",
    Outcome.CONTACT: "enemy sighted",
    Outcome.HIT: "it was hit",
    Outcome.TRIGGERED: "a 'when' order took over",
    Outcome.MINEFIELD: "minefield",
    Outcome.ENEMY_IN_HEX: "the enemy holds the hex ahead",
    Outcome.WITHDREW: "it withdrew from a contested hex",
    Outcome.PUSHED: "it was shoved off the road",
    Outcome.HEX_FULL: "the hex is full, with no way round",
    Outcome.NO_ROUTE: "there is no way there",
    Outcome.NO_COVER: "no cover there",
    Outcome.NOT_THERE: "the other unit is not there",
    Outcome.NO_ROOM_ABOARD: "it already has a passenger",
    Outcome.NO_PASSENGER: "it has no passenger",
    Outcome.NOT_AT_EDGE: "it is not at the edge of the map",
    Outcome.NOT_ADJACENT: "the hex is not adjacent",
    Outcome.OUT_OF_RANGE: "out of range",
    Outcome.NO_SIGHT: "no line of sight",
    Outcome.NO_OBSERVER: "no observer can see the hex",
    Outcome.LINE_BLOCKED: "a full hex blocks the line of fire",
    Outcome.NO_TARGET: "the target is gone",
    Outcome.FRIENDS_THERE: "our own troops are in that hex",
    Outcome.NO_ARMOUR: "no enemy armour is seen there",
    Outcome.NO_WRECK: "no wreck there",
    Outcome.CANNOT_OVERRUN: "that hex cannot be overrun",
    Outcome.UNABLE: "it is not able to",
    Outcome.PANIC: "it panicked",
    Outcome.DESTROYED: "it was destroyed",
    Outcome.OVERRULED: "the referee stepped in",
}
