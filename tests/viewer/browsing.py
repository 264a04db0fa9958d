"""A page of the viewer, worked as a person would."""

import math
import re

from pbem.board.hexes import centre, hex_at, label, parse_hex

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
_RADIUS = 50
_ON_SCREEN = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.getElementById("map").getScreenCTM());
    return [point.x, point.y];
}"""


def _hexes(coordinates):
    numbers = [float(number) / _RADIUS for number in re.findall(r"-?[\d.]+", coordinates)]
    for x, y in zip(numbers[::2], numbers[1::2], strict=True):
        column = round(x / 1.5)
        yield label(hex_at(column, round(y / math.sqrt(3) - column % 2 / 2)))


class Window:
    def __init__(self, browser, path, device):
        self.touch = device.get("has_touch", False)
        self.page = browser.new_context(reduced_motion="reduce", offline=True, **device).new_page()
        self.page.set_default_timeout(15_000)
        self.troubles = []
        allowed = (path.parent.as_uri(), "data:", "mailto:")
        self.page.on("request", lambda r: r.url.startswith(allowed) or self.troubles.append(r.url))
        self.page.on("pageerror", lambda error: self.troubles.append(error.stack))
        self.page.on("console", lambda message: self.troubles.append(message.text))
        self.page.goto(path.as_uri())

    def press(self, selector):
        target = self.page.locator(selector)
        target.tap() if self.touch else target.click()

    def choose(self, words):
        self.press(f'#menu button:text-is("{words}")')

    def tab(self, name):
        self.press(f"button[data-tab={name}]")

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    def place_of(self, hex):
        return self.page.evaluate(_ON_SCREEN, [n * _RADIUS for n in centre(parse_hex(hex))])

    def point_at(self, *hexes):
        for hex in hexes:
            tap = self.page.touchscreen.tap if self.touch else self.page.mouse.click
            tap(*self.place_of(hex))

    def pick(self, unit):
        """From the roster, and with the whole map in view."""
        if self.page.locator("#done").count():
            self.press("#done")
        self.press(f'[data-unit="{unit}"]')
        self.press("#zoom-fit")

    def scrub(self, increment):
        self.page.locator("#slider").fill(str(increment))

    def pieces(self):
        """The hex of each, as it is drawn."""
        script = "nodes => nodes.map(node => [node.dataset.piece, node.style.transform])"
        drawn = self.page.locator("#pieces > g").evaluate_all(script)
        return {id: next(_hexes(transform)) for id, transform in drawn}

    def drawn(self, selector):
        script = "nodes => nodes.map(node => node.getAttribute('d'))"
        return [list(_hexes(d)) for d in self.page.locator(selector).evaluate_all(script)]

    def route(self):
        """The hexes that the chosen unit is drawn to enter this turn."""
        return [hex for line in self.drawn(".trail.chosen:not(.later) .line") for hex in line[1:]]

    def reach(self):
        script = """nodes => nodes.map(
            node => [`${node.getAttribute("x")} ${node.getAttribute("y")}`, node.textContent])"""
        numerals = self.page.locator(".numeral").evaluate_all(script)
        return {next(_hexes(place)): int(text) for place, text in numerals}

    def orders(self):
        self.tab("send")
        return self.page.locator("#orders-text").input_value()

    def pasted(self):
        self.page.evaluate("document.body.append(document.createElement('textarea'))")
        field = self.page.locator("body > textarea")
        field.press("Control+V")
        return field.input_value()
