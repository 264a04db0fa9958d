"""The whole turn as a GIF, the one kind of animation that mail clients play."""

from collections.abc import Iterator
from functools import cache

from PIL import GifImagePlugin, Image, ImageChops

from pbem.report.maps import palette as inks
from pbem.report.maps.action import action_in
from pbem.report.maps.chart import Chart
from pbem.report.maps.framing import ACROSS, busiest, closest, window
from pbem.report.maps.grid import DISTANT, SMALL, STANDARD, TINY, Box, Grid, Pixel, grid_for
from pbem.report.maps.page import RULER, banner, one_above_another, rulers, whose
from pbem.report.maps.pen import fitted, stamp
from pbem.report.maps.picture import Picture
from pbem.report.maps.scene import Scene
from pbem.report.maps.sheet import Sheet
from pbem.report.maps.snapshots import fallback, interest
from pbem.view import View

_TALLEST, _TALLEST_DISTANT = 600, 700
_MOVING_MS, _FIRING_MS, _RESTING_MS = 500, 1500, 2500
_MOST_SHOTS = 12
_CLOCK = (272, 52)


def animation(view: View) -> Picture:
    grid, box = _framed(view)
    shots = _shots(view, grid, box)
    shown, duration = next(shots)
    chunks, _ = GifImagePlugin.getheader(shown.copy(), info={"loop": 0, "optimize": False})
    chunks += _frame(shown, (0, 0), duration=duration)
    for shot, duration in shots:
        chunks += _change(shown, shot, duration)
        shown = shot
    alt = (
        f"Turn {view.played} replayed, from its start to {view.rules.increments[-1].name.lower()}."
    )
    return Picture("turn.gif", b"".join([*chunks, b";"]), shown.width, shown.height, alt)


def _framed(view: View) -> tuple[Grid, Box]:
    map = view.setting.map
    action = action_in(view, 0, view.end.increment)
    weights = interest(action) or fallback(Scene(view, view.end, action))
    scales = (max(grid_for(map), STANDARD), STANDARD, SMALL, TINY)
    grid = closest(map, weights, scales, _TALLEST) or DISTANT
    return grid, window(map, grid, busiest(grid, weights, (ACROSS, _TALLEST_DISTANT)))


def _shots(view: View, grid: Grid, box: Box) -> Iterator[tuple[Image.Image, int]]:
    """Each frame, and how long it stays."""
    bare = Chart(view, grid, box, bold=True).sheet(box).image
    frame = rulers(view.setting.map, grid, box)
    heading = banner(frame.width, f"Turn {view.played}", whose(view))
    blank = one_above_another([heading, frame])
    names = {0: "Start"} | {beat.number: beat.name for beat in view.rules.increments}
    last = view.end.increment
    for number, name in names.items():
        action = action_in(view, number, number).thinned(_MOST_SHOTS)
        if grid <= TINY:  # the counters can be seen to move, and paths would crowd them
            action.trails = []
        sheet = Sheet(bare, grid, box, bold=True)
        Scene(view, view.frames[number], action).draw(sheet)
        page = blank.copy()
        page.paste(sheet.finish(), (RULER, heading.height + RULER))
        page.paste(_clock(name, number, last), ((page.width - _CLOCK[0]) // 2 - 20, 0))
        duration = _FIRING_MS if action.attacks or not number else _MOVING_MS
        yield page, _RESTING_MS if number == last else duration


@cache
def _clock(name: str, number: int, last: int) -> Image.Image:
    """The increment's name, over a row of lamps that light as the turn goes by."""
    width, height = _CLOCK
    image = Image.new("RGB", _CLOCK, inks.FRAME)
    stamp(image, fitted(name, 26, inks.PAPER, width), (width // 2, 22))
    for lamp in range(last):
        box = width * lamp // last, height - 9, width * (lamp + 1) // last - 3, height - 2
        image.paste(inks.YELLOW if lamp < number else inks.STONE, box)
    return inks.indexed(image)


def _change(before: Image.Image, after: Image.Image, duration: int) -> list[bytes]:
    """Only the pixels that differ are written. The rest let the last frame show through."""
    difference = ImageChops.subtract_modulo(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    difference = difference.crop(box)
    changed = Image.frombytes("1", difference.size, difference.tobytes(), "raw", "1;8")
    patch = Image.new("P", difference.size, inks.TRANSPARENT)
    patch.paste(after.crop(box), None, changed)
    return _frame(patch, box[:2], duration=duration, transparency=inks.TRANSPARENT)


def _frame(image: Image.Image, corner: Pixel, **settings: int) -> list[bytes]:
    chunks = GifImagePlugin.getdata(image, corner, disposal=1, **settings)
    taken = chunks.copy()
    chunks.clear()  # Pillow's list is in a cycle, and would stay in memory
    return taken
