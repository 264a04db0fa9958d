"""A small battle to plan and to look back on."""

from pbem.board.hexes import label
from pbem.files.orders import read_orders
from pbem.files.scenario import read_scenario
from pbem.model.events import Moved
from pbem.report.document import Cover
from pbem.report.viewer import planner
from pbem.rules.checks import check_orders, check_scenario
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve, start
from pbem.view import view_of

CROSSING = """
name: The crossing
turns: 2
spotting: [4, 3, 2]
map:
  terrain: |
    ..ww............
    ..ww.....sss....
    .........shs....
    .tt......sss....
    .tt.............
    ................
    ggggfggggggggggg
    ................
    .ww.....www.....
    .ww.tt..www.....
    ....tt..........
    ..........mm....
    ................
    ................
  roads: [[E1, E14]]
sides:
  german:
    briefing: Take the village.
    mines: [G4]
    units:
      pz1: panther at E2
      stug: stug-3 at B2
      truck1: truck at G1
      rifles: rifle at H1
      mortar1: mortar-120 at K3
      scout: puma at O9
  russian:
    briefing: Hold until relieved.
    units:
      ivan: t-34c at P11
      lurker: guards at B10
"""
COVER = Cover(reply_to="judge+pb@example.org", reply_subject="Re: [crossing german] 1 & 2 (key)")


def begin(text=CROSSING):
    return start(read_scenario(text, "scenario", check_scenario))


def play(state, **texts):
    """The next state, and each seat's view of the turn. The orders must pass every check."""
    orders = {side: read_orders(text, side) for side, text in texts.items()}
    assert [check_orders(state.position(side), each) for side, each in orders.items()] == [
        [] for _ in orders
    ]
    after, events = resolve(state, orders, Dice("viewer"))
    return after, {seat: view_of("crossing", seat, after, state, events) for seat in events}


def opening(state, seat="german"):
    return view_of("crossing", seat, state)


def write_planner(folder, view, cover=COVER):
    path = folder / "planner.html"
    path.write_bytes(planner(view, cover))
    return path


def moves(view, unit):
    """Each hex that a unit entered, with the increment."""
    made = (e for e in view.events if isinstance(e, Moved) and e.unit == unit)
    return [(label(event.to), event.increment) for event in made]
