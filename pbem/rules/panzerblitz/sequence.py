"""Rule 2.3: the sequence of play."""

from pbem.model.units import Status, Unit
from pbem.rules.battle import INCREMENTS
from pbem.rules.panzerblitz.ambush import lie_low
from pbem.rules.panzerblitz.field import Field
from pbem.rules.panzerblitz.fire import fire_increment
from pbem.rules.panzerblitz.mines import notice_mines
from pbem.rules.panzerblitz.movement import move_units
from pbem.rules.panzerblitz.steps import at_work, finish_work, settle
from pbem.rules.panzerblitz.tables import FIRE_INCREMENTS
from pbem.rules.reactions import begin_turn, react
from pbem.rules.spotting import spot


def play_turn(field: Field) -> None:
    units = [unit for unit in field.units.values() if unit.status is Status.ACTIVE]
    movers: dict[int, list[Unit]] = {increment: [] for increment in range(1, INCREMENTS + 1)}
    for unit in units:
        begin_turn(unit)
        for increment in field.tables.movement_increments(unit.counter.move):
            movers[increment].append(unit)
    notice_mines(field)

    for increment in movers:
        field.begin(increment)
        field.stirred |= field.last_shot == field.now - 1  # the flashes fade
        settle(field, units)
        workers = at_work(units)
        move_units(field, movers[increment])
        finish_work(field, workers)
        settle(field, units)
        if increment in FIRE_INCREMENTS:
            spot(field)
            fire_increment(field)
            settle(field, units)
        spot(field)
        if field.state.lying_low:
            lie_low(field)
        react(field)
