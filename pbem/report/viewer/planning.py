"""The planner: a page that holds one side's view, and writes its orders."""

from base64 import b64encode
from hashlib import sha256

from pbem.board.hexes import label
from pbem.files.orders.template import heading_of
from pbem.model.codec import codec
from pbem.model.counters import UnitClass
from pbem.model.state import Force, Position
from pbem.model.units import in_order
from pbem.report import maps
from pbem.report.document import Cover
from pbem.report.viewer import choices, pages
from pbem.report.viewer.briefs import Briefs
from pbem.report.viewer.pages import Json
from pbem.report.viewer.scene import scene
from pbem.report.viewer.stage import Sprites, stage
from pbem.view import View


def planner(view: View, cover: Cover) -> bytes:
    """`planner.html`, for a side that has orders to give."""
    position = view.position
    if position is None:
        raise ValueError("The referee has no orders to plan.")
    sprites = Sprites()
    plan = _plan(view, position, cover, sprites)
    data = stage(view, [scene(view, sprites)], sprites, _embedded) | {"plan": plan}
    style, script = pages.style(*pages.VIEWER_STYLES), pages.script("planner")
    return pages.render("planner.html", view=view, data=data, style=style, script=script)


def _embedded(webp: bytes) -> str:
    return f"data:image/webp;base64,{b64encode(webp).decode()}"


def _plan(view: View, position: Position, cover: Cover, sprites: Sprites) -> Json:
    rules, force = view.rules, position.force
    heading = heading_of(view.game, position, cover.revision)
    briefs = Briefs(view, position, sprites)
    ids = sorted((id for id, unit in force.units.items() if unit.in_play), key=in_order)
    units = [briefs.of(force.units[id]) for id in ids]
    return {
        "key": "pbem " + sha256(str(heading).encode() + codec(Force).dump_json(force)).hexdigest(),
        "heading": heading,
        "turn": view.turn,
        "lastIncrement": rules.increments[-1].number,
        "inTurns": any(increment.in_turns for increment in rules.increments),
        "due": cover.due,
        "reply": {"to": cover.reply_to, "subject": cover.reply_subject},
        "colour": maps.side_colour(view.setting, view.seat),
        "units": units,
        "networks": list(briefs.networks),
        "areas": briefs.areas(),
        "blindSpots": briefs.blind_spots(),
        "mines": list(map(label, sorted(force.minefields))),
        "stacking": rules.stacking(view.setting, force.side.nation),
        "classes": list(UnitClass),
        "verbs": choices.verb_choices(rules),
        "counts": choices.counts(rules),
        "postures": choices.posture_choices(rules),
    }
