"""Sets up a rule case, plays it, and says what happened in the words that cases use."""

import json

from pbem.board.hexes import column_letters, label
from pbem.files.orders import read_orders
from pbem.files.scenario import read_scenario
from pbem.model.faults import RefusedError
from pbem.model.scenario import REFEREE
from pbem.rules import rule_set
from pbem.rules.checks import check_orders, check_scenario
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve, start

SIZE = 30
CORNERS = {"german": "AD1", "russian": "AD30"}


class LoadedDice(Dice):
    def __init__(self, face):
        self.face = face

    def roll(self, *purpose, faces=6):
        return min(self.face, faces)


def scenario_of(case):
    terrain = case.get("terrain", {})
    rows = [
        "".join(terrain.get(f"{column_letters(column)}{row + 1}", ".") for column in range(SIZE))
        for row in range(SIZE)
    ]
    sides = {
        side: {"units": {**case.get(side, {}), f"{side}-wagon": f"wagon at {corner}"}}
        | case.get(f"{side}_has", {})
        for side, corner in CORNERS.items()
    }
    form = {"name": "Case", "turns": 10, "sides": sides} | case.get("scenario", {})
    form["map"] = {"terrain": "\n".join(rows) + "\n"} | case.get("map", {})
    return read_scenario(json.dumps(form), "case", check_scenario)


def orders_for(state, side, lines):
    own = [f"{id}: {line}" for id, line in lines.items() if id in state.forces[side].units]
    text = "\n".join(["defaults: fire hold, on contact continue", *own])
    orders = read_orders(text, side)
    if faults := check_orders(state.position(side), orders):
        raise RefusedError(faults)
    return orders


def play(case):
    state = start(scenario_of(case))
    dice = Dice(case["seed"]) if "seed" in case else LoadedDice(int(case.get("die", 6)))
    for lines in case.get("turns") or [case.get("orders", {})]:
        orders = {side: orders_for(state, side, lines) for side in CORNERS}
        state, events = resolve(state, orders, dice)
    return Observed(state, events)


def _spaced(items):
    return " ".join(map(str, items)) or "none"


def _listed(items):
    return ", ".join(items) or "none"


def _odds(attack):
    if not attack.rolls:
        return "no rolls"
    return f"{_spaced(roll.odds for roll in attack.rolls)} {attack.rolls[0].modifier:+}"


class Observed:
    """Each method takes a unit's id or a side's name."""

    def __init__(self, state, events):
        self.state, self.events, self.units = state, events, state.units()

    def _of(self, kind, id=None, seat=REFEREE):
        found = [event for event in self.events[seat] if event.kind == kind]
        return [event for event in found if id is None or event.unit == id]

    def _by(self, id):
        return [attack for attack in self._of("attack") if id in attack.attackers]

    def at(self, id):
        return label(self.units[id].hex)

    def hits(self, id):
        return f"{self.units[id].hits:g}"

    def status(self, id):
        return self.units[id].status.value

    def moves(self, id):
        """The increments on which it enters a hex."""
        return _spaced(event.increment for event in self._of("move", id))

    def path(self, id):
        return _spaced(label(event.to) for event in self._of("move", id))

    def arrives(self, id):
        return _spaced(event.increment for event in self._of("arrive", id))

    def pays(self, id):
        """The MF that its only move costs."""
        unit, [move] = self.units[id], self._of("move", id)
        fresh = unit.copy()
        fresh.owed = 0
        rules = rule_set(self.state.setting.rules)
        increments = rules.movement_increments(self.state.position(unit.side), fresh)
        last = 16 if unit.owed else [move, *self._of("arrive", id)][-1].increment
        return str(sum(move.increment <= n <= last for n in increments) + unit.owed)

    def ends(self, id):
        """How and when each of its steps ends."""
        ended = self._of("step", id)
        return _listed(f"{e.step.verb} {e.outcome} on {e.increment}" for e in ended)

    def notes(self, id):
        return _listed(f"{event.note} on {event.increment}" for event in self._of("note", id))

    def fires(self, id):
        """The increments on which it attacks."""
        return _spaced(attack.increment for attack in self._by(id))

    def attacked(self, id):
        return _spaced(attack.increment for attack in self._of("attack") if id in attack.targets)

    def first_attack(self, id):
        """Its mode, odds and modifier."""
        return next((f"{attack.mode} {_odds(attack)}" for attack in self._by(id)), "none")

    def first_target(self, id):
        return next((_spaced(attack.targets) for attack in self._by(id)), "none")

    def first_result(self, id):
        return _spaced(roll.result for roll in self._by(id)[0].rolls)

    def dice(self, id):
        return _spaced(roll.die for attack in self._by(id) for roll in attack.rolls)

    def sees(self, side):
        """What it has in sight as the turn ends."""
        contacts = self.state.forces[side].contacts.values()
        return _listed(f"{label(c.hex)} {c.detail.name.lower()}" for c in contacts if c.in_sight)

    def makes_out(self, side):
        """The same without the hexes."""
        return _listed(seen.split()[-1] for seen in self.sees(side).split(", "))

    def contacts(self, side):
        return _listed(
            f"{c.number} {label(c.hex)} "
            + ("destroyed" if c.destroyed else c.detail.name.lower() if c.in_sight else "lost")
            for c in self.state.forces[side].contacts.values()
        )

    def knows(self, side):
        features = self.state.forces[side].features
        return _listed(f"{feature.kind} {label(feature.hex)}" for feature in features)

    def told(self, side):
        """The first attack that it hears of: by whom, on whom, the rolls and the hits."""
        for attack in self._of("attack", seat=side):
            hits = "unknown" if attack.hits is None else f"{attack.hits:g}"
            by = _spaced((*attack.attackers, *attack.directions))
            return f"{by} on {_spaced(attack.targets)}, {_odds(attack)}, hits {hits}"
        return "none"

    def explosions(self, side):
        return _spaced(event.increment for event in self._of("secondary_explosions", seat=side))

    def result(self, side):
        result = self.state.result
        if not result:
            return "none"
        verdict = {side: "wins", None: "draws"}.get(result.winner, "loses")
        return f"{verdict} with {result.total(side):g}"
