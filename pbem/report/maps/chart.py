"""A window on a seat's map, from bare ground to finished page."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field

from PIL import Image

from pbem.board.hexes import Hex
from pbem.report.maps.briefing import draw_briefing
from pbem.report.maps.grid import TINY, Box, Grid
from pbem.report.maps.ground import ground
from pbem.report.maps.legend import legend
from pbem.report.maps.page import RULER, banner, one_above_another, rulers, whose
from pbem.report.maps.sheet import Sheet
from pbem.view import View

type Draw = Callable[[Sheet], None]

STRIP_PIXELS = 600_000
"""RGB takes four bytes a pixel, so a larger map is drawn one strip at a time."""


@dataclass
class Chart:
    view: View
    grid: Grid
    box: Box
    seen: Container[Hex] | None = None
    """All other hexes are shaded."""
    bold: bool = False
    """It is to be read on a phone, without zooming."""
    _shown: set[str] = field(default_factory=set)

    def sheet(self, strip: Box) -> Sheet:
        """With the ground and the briefing on it."""
        labels = not self.bold or self.grid > TINY  # on a phone they would only be specks
        bare = ground(self.view.setting.map, self.grid, strip, self.seen, labels)
        sheet = Sheet(bare, self.grid, self.box, self.bold, strip.top - self.box.top)
        draw_briefing(sheet, self.view)
        return sheet

    def ruled(self, draw: Draw) -> Image.Image:
        box = self.box
        page = rulers(self.view.setting.map, self.grid, box)
        height = STRIP_PIXELS // box.size[0]
        for top in range(box.top, box.bottom, height):
            strip = box._replace(top=top, bottom=min(top + height, box.bottom))
            page.paste(self._drawn(strip, draw), (RULER, RULER + top - box.top))
        return page

    def _drawn(self, strip: Box, draw: Draw) -> Image.Image:
        sheet = self.sheet(strip)
        draw(sheet)
        self._shown |= sheet.shown
        return sheet.finish()

    def with_legend(self, title: str, draw: Draw, terrain: bool = True) -> Image.Image:
        view, body = self.view, self.ruled(draw)
        shown = self._shown if self.seen is None else {*self._shown, "shade"}
        heading = banner(body.width, f"{view.setting.name} · {title}", whose(view))
        return one_above_another([heading, body, legend(view, shown, body.width, terrain)])
