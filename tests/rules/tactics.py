"""Steps that suit a unit's situation, since blind chance seldom brings on the rarer rules."""

from pbem.board.hexes import distance, hex_at
from pbem.model.counters import Mobility
from pbem.model.knowledge import FeatureKind
from pbem.model.orders import Step, Verb


def focus_of(columns, rows):
    """Both sides make for this hex, and so run into each other."""
    return hex_at(columns // 2, rows // 2)


def apt_steps(chance, position, unit):
    """Some will be refused, such as an overrun by a truck. One listed twice is twice as likely."""
    board, force = position.setting.board, position.force
    focus = focus_of(board.columns, board.rows)
    plans = [(Step(Verb.MOVE, (focus, chance.choice(sorted(board.roads)))),)] * 2
    if unit.hex in board.cover:
        near = board.within(unit.hex, 2)
        hex = min(near, key=lambda h: (h not in board.roads, distance(h, focus), chance.random()))
        plans += [(Step(Verb.AMBUSH, (hex,)),) * chance.randint(1, 2)] * 4
        plans.append((Step(Verb.AMBUSH, (hex,)), Step(Verb.DIG_IN)))
    for friend in force.units.values():
        if friend.hex == unit.hex and friend.counter.move <= 1 < unit.counter.move:
            ride = Step(Verb.LOAD, unit=friend.id), Step(Verb.MOVE, (focus,)), Step(Verb.UNLOAD)
            plans += [ride, ride[::2], ride[:2]]
    for feature in force.features:
        if distance(feature.hex, unit.hex) == 1:
            if feature.kind is FeatureKind.MINES and unit.counter.kind == "engineer":
                plans += [(Step(Verb.CLEAR_MINES, (feature.hex,), count=20),)] * 6
            elif feature.kind is FeatureKind.WRECK:
                plans.append((Step(Verb.CLEAR_WRECK, (feature.hex,)),))
    if unit.counter.mobility is Mobility.TRUCK and unit.on_road:
        plans += [(Step(Verb.WAIT, count=16),)] * 3  # in some tank's way
    for contact in force.contacts.values():
        if contact.in_sight and distance(contact.hex, unit.hex) <= 5:
            plans += _against(board, unit, contact)
    return plans


def _against(board, unit, contact):
    if distance(unit.hex, contact.hex) == 2:
        between = set(board.neighbours(unit.hex)) & set(board.neighbours(contact.hex))
        yield from [(Step(Verb.MOVE, (min(between),)),)] * 3  # and so may the enemy
    if unit.counter.armoured:
        yield (Step(Verb.OVERRUN, contact=contact.id),)
    truck = contact.counter and contact.counter.mobility is Mobility.TRUCK
    if truck and contact.hex in board.roads and unit.counter.mobility is Mobility.TRACKED:
        behind = min(board.roads[contact.hex], key=lambda hex: (distance(hex, unit.hex), hex))
        yield from [(Step(Verb.MOVE, (behind, contact.hex)),)] * 8
