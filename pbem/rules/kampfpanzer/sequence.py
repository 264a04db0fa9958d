"""Rules K1 to K3 and K7: the sequence of play, as one engine that offers actions and takes one."""

from collections.abc import Callable

from pbem.model.events import Initiative
from pbem.model.units import Unit
from pbem.rules.casualties import set_hits
from pbem.rules.kampfpanzer.actions import (
    Action,
    Engage,
    Enter,
    Entrench,
    Leave,
    Moment,
    Offer,
    Play,
)
from pbem.rules.kampfpanzer.combat import attack
from pbem.rules.kampfpanzer.field import FIRE_PHASE, MOVEMENT_PHASE, REMOVAL_PHASE, Field
from pbem.rules.kampfpanzer.movement import entrench, move
from pbem.rules.kampfpanzer.steps import count_phase, give_up_waiting, take_stock, waiting
from pbem.rules.reactions import begin_turn


class Turn:
    def __init__(self, field: Field) -> None:
        self._play = _sequence(field)
        self.offer: Offer | None = next(self._play, None)
        """`None` once the turn is over."""

    def apply(self, action: Action) -> None:
        if not self.offer or not self.offer.allows(action):
            raise ValueError(f"{action} is not on offer.")
        try:
            self.offer = self._play.send(action)
        except StopIteration:
            self.offer = None


def initiative(field: Field) -> Initiative:
    """In this phase. On 1 to 3 it goes to the side whose name comes first."""
    die = field.roll("start")
    return Initiative(field.increment, list(field.setting.nations)[die > 3], die)


def level_of(hits: float) -> int:
    """A scenario or a referee may have given half a hit."""
    return max(1, int(hits))


def _sequence(field: Field) -> Play[None]:
    for unit in field.units.values():
        begin_turn(unit)
    for phase in (FIRE_PHASE, MOVEMENT_PHASE, REMOVAL_PHASE):
        field.begin(phase)
        side = "" if phase == REMOVAL_PHASE else _roll_to_start(field)
        field.stirred = True
        take_stock(field)
        waiters = waiting(field)
        if phase == FIRE_PHASE:
            yield from _alternate(field, side, _fire)
        elif phase == MOVEMENT_PHASE:
            yield from _alternate(field, side, _move)
            give_up_waiting(field)
        else:
            _remove_disruption(field)
        count_phase(waiters)
        field.unsettled.update(unit.id for unit, _ in waiters)
        take_stock(field)


def _roll_to_start(field: Field) -> str:
    first = initiative(field)
    for events in field.events.values():
        events.append(first)
    return first.side


def _alternate(field: Field, side: str, go: Callable[[Field, str], Play[bool]]) -> Play[None]:
    """Until both sides pass, one after the other. A forecast has only one side."""
    passes = 0
    while passes < 2:
        acted = side in field.forces and (yield from go(field, side))
        take_stock(field)
        side, passes = field.setting.enemy_of(side), 0 if acted else passes + 1


def _fire(field: Field, side: str) -> Play[bool]:
    """Rule K2: a go ends with an attack that is made, which the enemy cannot help noticing."""
    while isinstance(action := (yield Offer(Moment.FIRE, field.outlooks[side])), Engage):
        if attack(field, action):
            return True
    return False


def _move(field: Field, side: str) -> Play[bool]:
    """Rule K3.2: a go ends with a move that both sides know to have been seen."""
    while action := (yield Offer(Moment.MOVE, field.outlooks[side])):
        if isinstance(action, Entrench):
            entrench(field, field.units[action.unit])
        elif isinstance(action, Enter | Leave) and (yield from move(field, action)):
            return True
    return False


def _remove_disruption(field: Field) -> None:
    for unit in field.units.values():
        unit.moving = unit.id in field.moved
        if unit.on_map and unit.hits and not field.is_forecast and _recovers(field, unit):
            set_hits(field, unit, max(unit.hits - 1, 0))
    field.stirred = True


def _recovers(field: Field, unit: Unit) -> bool:
    """Rule K7.2: one die for a hex, so that no roll depends on who else hides there."""
    return field.roll("recovery", unit.hex) <= field.tables.recovery[level_of(unit.hits)]
