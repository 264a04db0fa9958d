"""The whole turn as a GIF, the one kind of animation that mail clients play."""

from collections.abc import Iterator
from itertools import pairwise

from PIL import GifImagePlugin, Image, ImageChops

from pbem.report.maps import palette as inks
from pbem.report.maps.action import action_in
from pbem.report.maps.chart import Chart
from pbem.report.maps.framing import ACROSS, busiest, closest, window
from pbem.report.maps.grid import LARGE, MEDIUM, SMALL, STANDARD, TINY, Box, Grid
from pbem.report.maps.page import RULER, banner, one_above_another, rulers, whose
from pbem.report.maps.picture import Picture
from pbem.report.maps.scene import Scene
from pbem.report.maps.sheet import Sheet
from pbem.report.maps.snapshots import fallback, interest
from pbem.view import View

_TALLEST = 900
_MOVING_MS, _FIRING_MS, _RESTING_MS = 500, 1500, 2500
_CHANGED = [0] + [255] * 255


def animation(view: View) -> Picture:
    grid, box = _framed(view)
    shots = list(_shots(view, grid, box))
    first = shots[0][0]
    header, _ = GifImagePlugin.getheader(first.copy(), info={"loop": 0, "optimize": False})
    chunks = [*header, *GifImagePlugin.getdata(first, duration=shots[0][1], disposal=1)]
    for (before, _), (after, duration) in pairwise(shots):
        chunks += _change(before, after, duration)
    alt = (
        f"Turn {view.played} replayed, from its start to {view.rules.increments[-1].name.lower()}."
    )
    return Picture("turn.gif", b"".join([*chunks, b";"]), first.width, first.height, alt)


def _framed(view: View) -> tuple[Grid, Box]:
    map = view.setting.map
    action = action_in(view, 0, view.end.increment)
    weights = interest(action) or fallback(Scene(view, view.end, action))
    grid = closest(map, weights, (LARGE, MEDIUM, STANDARD, SMALL), _TALLEST) or TINY
    return grid, window(map, grid, busiest(grid, weights, (ACROSS + 60, _TALLEST + 60)))


def _shots(view: View, grid: Grid, box: Box) -> Iterator[tuple[Image.Image, int]]:
    """Each frame, and how long it stays."""
    bare = Chart(view, grid, box).sheet(box)
    page = rulers(view.setting.map, grid, box)
    last = view.end.increment
    for number, name in [
        (0, "Start"),
        *((beat.number, beat.name) for beat in view.rules.increments),
    ]:
        action = action_in(view, number, number)
        sheet = Sheet(bare.image, grid, box, bold=True)
        Scene(view, view.frames[number], action).draw(sheet)
        page.paste(sheet.finish(), (RULER, RULER))
        heading = banner(page.width, f"Turn {view.played} · {name}", whose(view))
        heading.paste(
            inks.INKS.index(inks.YELLOW),
            (0, heading.height - 5, page.width * number // last, heading.height - 1),
        )
        duration = _FIRING_MS if action.attacks or not number else _MOVING_MS
        yield one_above_another([heading, page]), _RESTING_MS if number == last else duration


def _change(before: Image.Image, after: Image.Image, duration: int) -> list[bytes]:
    """Only the pixels that differ are written. The rest let the last frame show through."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = Image.new("P", difference.size, inks.TRANSPARENT)
    changed = Image.frombuffer("L", difference.size, difference.tobytes()).point(_CHANGED, "1")
    patch.paste(after, None, changed)
    return GifImagePlugin.getdata(
        patch.crop(box), box[:2], duration=duration, disposal=1, transparency=inks.TRANSPARENT
    )
