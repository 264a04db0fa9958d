"""Small Kampfpanzer battles with loaded dice."""

import json

from pbem.board.hexes import label
from pbem.files.orders import read_orders
from pbem.files.scenario import read_scenario
from pbem.model.orders import Orders
from pbem.rules.checks import check_orders, check_scenario
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve, start

OPEN = ["." * 14] * 8


class Loaded(Dice):
    """By purpose: a number, or a list to go through. Germans start, all miss, none recovers."""

    def __init__(self, **faces):
        self.faces = {"start": 1, "attack": 6, "recovery": 6, "panic": 6, "bolt": 1} | faces

    def roll(self, turn, increment, purpose, *rest, faces=6):
        face = self.faces[purpose]
        return face.pop(0) if isinstance(face, list) else face


def scenario_text(german, polish, terrain=OPEN, roads=(), sides=None, **keys):
    forces = {"german": {"units": german}, "polish": {"units": polish}}
    form = {
        "name": "Skirmish",
        "rules": "kampfpanzer",
        "turns": 9,
        "map": {"terrain": "\n".join(terrain) + "\n", "roads": roads},
        "sides": {side: forces[side] | (sides or {}).get(side, {}) for side in forces},
    }
    return json.dumps(form | keys)


def ground(**letters):
    """Open ground, but for hexes such as `D4="w"`."""
    rows = [list(row) for row in OPEN]
    for hex, letter in letters.items():
        rows[int(hex[1:]) - 1][ord(hex[0]) - ord("A")] = letter
    return ["".join(row) for row in rows]


def orders_of(text):
    return read_orders(text.replace("; ", "\n"), "") if text else Orders()


class Skirmish:
    def __init__(self, *args, **keys):
        self.scenario = read_scenario(scenario_text(*args, **keys), "test", check_scenario)
        self.state = start(self.scenario)

    def play(self, german="", polish="", dice=None, **faces):
        """Orders are plain lines, with semicolons between."""
        orders = {"german": orders_of(german), "polish": orders_of(polish)}
        for side, given in orders.items():
            assert not check_orders(self.state.position(side), given)
        self.before = self.state
        self.state, self.events = resolve(self.state, orders, dice or Loaded(**faces))
        return self

    def faults(self, text, side="german"):
        return " ".join(map(str, check_orders(self.state.position(side), orders_of(text))))

    def __getitem__(self, id):
        return self.state.units()[id]

    def at(self, id):
        return label(self[id].hex)

    def of(self, kind, seat="referee"):
        return [event for event in self.events[seat] if event.kind == kind]

    @property
    def attacks(self):
        return [f"{'+'.join(e.attackers)}>{e.targets[0]}" for e in self.of("attack")]

    @property
    def rolls(self):
        return [(e.rolls[0].odds, e.rolls[0].result) for e in self.of("attack")]

    @property
    def movers(self):
        return list(dict.fromkeys(event.unit for event in self.of("move")))

    def notes(self, id):
        return [event.note for event in self.of("note") if event.unit == id]

    def outcomes(self, id):
        return [event.outcome for event in self.of("step") if event.unit == id]

    def in_sight(self, side):
        return [label(c.hex) for c in self.state.forces[side].contacts.values() if c.in_sight]
