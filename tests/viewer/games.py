"""A small battle to plan and to look back on."""

from pbem.board.hexes import label
from pbem.model.events import Moved
from pbem.report.document import Cover
from pbem.report.viewer import planner
from pbem.view import view_of
from tests.turns import checked_orders, play_turn, state_of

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
    return state_of(text)


def play(state, **texts):
    """The next state, and each seat's view of the turn. The orders must pass every check."""
    orders = {side: checked_orders(state, side, text) for side, text in texts.items()}
    return play_turn("crossing", state, orders, "viewer")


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
