"""Games to report on: a small staged one, and a large brawl."""

import random
import re
from dataclasses import replace

from pbem.board.hexes import parse_hex
from pbem.report.page.blocks import plain
from pbem.report.words.account import account
from pbem.view import view_of
from tests.turns import checked_orders, play_turn, state_of

FORD = """
name: The ford at Olkhovka
description: July 1943. A stream divides the two armies, and one road crosses it.
turns: 3
spotting: [12, 8, 4]
map:
  terrain: |
    ..ww..........
    ..ww.....sss..
    .........shs..
    .tt......sss..
    .tt...........
    ..............
    ggggfggggggggg
    ..............
    .ww.....www...
    .ww.tt..www...
    ....tt........
    ..........mm..
    ..............
    ..............
  roads: [[E1, E14]]
sides:
  german:
    briefing: |
      Cross the stream and take Olkhovka by dusk.

      Air reconnaissance reports guns in the woods beyond the ford.
    victory:
      kills: {tank: 3, any: 1}
      hold: {name: Olkhovka, hexes: [E10, F10], points: 5}
      exit: {edge: south, points: 2, classes: tank}
    units:
      pz1: panther at E2
      pz2: panther at G2
      pz3: pzkw-4 at H1
      stug: stug-3 at D2
      truck1: truck at E1
      grenadiers: rifle aboard truck1
      mortar1: mortar-120 at K3
      scout: puma at M2
      tiger: tiger-1 at E1 on turn 2
  russian:
    briefing: Hold the village.
    mines: [E8]
    units:
      ivan1: t-34c at H13
      ivan2: t-34c at I13
      ivan3: su-85 at I9
      pak1: at-76 at C9
      guards1: guards at E10
      lorry1: truck at M14
"""

FORD_ORDERS = {
    "german": """
        pz1: move E9, on contact continue, fire free
        pz2: move G6, fire free
        pz3: move H5 J6
        stug: dig in, then ambush E3
        truck1: move E5, then unload
        mortar1: bombard I9
        scout: move M6 M13, on contact withdraw
    """,
    "russian": """
        defaults: fire free, on contact continue
        ivan1: move H8
        ivan2: move G8
        lorry1: move M9
    """,
}


def begin(text=FORD):
    return state_of(text)


def orders_in(state, side, text):
    lines = "\n".join(line.strip() for line in text.strip().splitlines())
    return checked_orders(state, side, lines)


def play(state, orders=None, seed="report"):
    """The next state, and each seat's view of the turn."""
    given = {side: orders_in(state, side, text) for side, text in (orders or {}).items()}
    return play_turn("ford", state, given, seed)


def staged(*events, seat="german", **changes):
    """A view of the first turn at the ford, as if these were its events."""
    return replace(view_of("ford", seat, begin()), played=1, turn=2, events=events, **changes)


def told(view):
    return [
        (passage.increment.number, plain(line.words))
        for passage in account(view)
        for line in passage.lines
    ]


def at(label):
    return parse_hex(label)


def brawl(seed=1, size=30):
    """Two large forces drive at each other over broken ground: a scenario and first orders."""
    chance = random.Random(seed)
    rows = ["".join(chance.choices(".wt", [30, 2, 1], k=26)) for _ in range(24)]
    types = {
        "german": ["panther", "pzkw-4", "tiger-1", "stug-3", "puma", "halftrack", "wespe"],
        "russian": ["t-34c", "t-34-85", "js-2", "su-85", "kv-85", "halftrack", "su-152"],
    }
    text = "name: Prokhorovka\nturns: 6\nmap:\n  terrain: |\n"
    text += "".join(f"    {row}\n" for row in rows) + "sides:\n"
    orders = {}
    for side, prefix, row, goal in (("german", "panzer", 4, 16), ("russian", "ivan", 19, 8)):
        text += f"  {side}:\n    units:\n"
        orders[side] = "defaults: fire free\n"
        for n in range(size):
            column, aim = "FGHIJKLMNOPQRST"[n % 15], chance.choice("HIJKLMNOPQR")
            text += (
                f"      {prefix}{n + 1}: {chance.choice(types[side])} at {column}{row + n // 15}\n"
            )
            reaction = chance.choice(["continue", "continue", "continue", "halt", "pause"])
            orders[side] += f"{prefix}{n + 1}: move {aim}{goal}, on contact {reaction}\n"
    return text, orders


def flat(text):
    """Without its line breaks and margins."""
    return " ".join(re.sub(r"(?m)^(\*\*|\||.. │)", "", text).split())
