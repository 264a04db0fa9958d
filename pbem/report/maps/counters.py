"""Counters. Each has its name and hits on a band along the top, which still shows in a stack."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from pbem.model.counters import Counter
from pbem.report.maps import palette as inks
from pbem.report.maps.grid import DISTANT, LARGE, STANDARD, Grid, Point
from pbem.report.maps.liveries import Livery
from pbem.report.maps.palette import Ink
from pbem.report.maps.pen import Pen, Sprite, fitted, lettering, overlay
from pbem.report.maps.symbols import symbol

_MOST_BANDS = 6


class Piece(NamedTuple):
    """All that a counter shows."""

    livery: Livery
    name: str
    symbol: str = ""
    """Empty for something that was only seen to move."""
    factors: tuple[str, ...] = ()
    """Attack and weapon, range, defence and movement: one for each corner."""
    note: str = ""
    """In place of the factors."""
    hits: str = ""
    passenger: str = ""
    faded: bool = False
    dug_in: bool = False
    destroyed: bool = False


class Size(NamedTuple):
    side: int
    band: int
    """0 where a name would be too small to read."""
    factors: bool
    overhang: int
    """How far the hits may stick out to the right, to leave room for a long name."""

    @classmethod
    def on(cls, grid: Grid, bold: bool = False) -> "Size":
        """A `bold` counter gives up its factors for a name that can be read on a phone."""
        side = 2 * round(grid.radius * 0.75)
        factors = grid > STANDARD or (grid == STANDARD and not bold)
        band = round(side * (0.29 if factors else 0.38)) if grid > DISTANT else 0
        return cls(side, band, factors, band // 3 if grid == LARGE else band)


def factors_of(counter: Counter) -> tuple[str, ...]:
    attack = f"{counter.attack}{counter.weapon}"
    return attack, str(counter.range), str(counter.defence), str(counter.move)


def _outline(half: float, tall: float, clipped: bool) -> list[Point]:
    cut = half * (0.2 if clipped else 0.04)
    right = [(half - cut, -tall), (half, cut - tall), (half, tall - cut), (half - cut, tall)]
    return [*right, *((-x, -y) for x, y in right)]


def _inks(livery: Livery, faded: bool) -> tuple[Ink, Ink]:
    """The face, and what is printed on it."""
    return (inks.faded(livery.face), inks.STONE) if faded else (livery.face, livery.ink)


@lru_cache(maxsize=64)
def _card(livery: Livery, size: Size, faded: bool) -> Sprite:
    half = size.side / 2
    pen = Pen(1, (half, half))
    pen.polygon(_outline(half, half, livery.clipped), inks.STONE if faded else inks.BLACK)
    pen.polygon(_outline(half - 1.2, half - 1.2, livery.clipped), _inks(livery, faded)[0])
    if faded:
        for along in (-0.45 * half, 0, 0.45 * half):
            for edge in (-half, half - 1.4):
                pen.box(along - 1.5, edge, along + 1.5, edge + 1.4, inks.PAPER)
                pen.box(edge, along - 1.5, edge + 1.4, along + 1.5, inks.PAPER)
    elif size.band:
        pen.box(1 - half, size.band - half, half - 1, size.band - half + 0.7, inks.BLACK)
    return pen.sprite()


@lru_cache(maxsize=256)
def _face(piece: Piece, size: Size) -> Sprite:
    """All but the band, and so the same for every unit of a type."""
    face = _card(piece.livery, size, piece.faded).copy()
    ink, side = _inks(piece.livery, piece.faded)[1], size.side
    middle = side / 2, (size.band + side) / 2
    width = round(side * 0.84)
    figures = round(side * 0.225)
    if size.factors and piece.factors:
        _print_factors(face, piece.factors, size, ink)
        width = round(side * 0.62)
    elif size.factors and piece.note:
        overlay(face, fitted(piece.note, figures, ink, side - 6), (side / 2, side * 0.85))
        middle, width = (side / 2, side * 0.53), round(side * 0.7)
    if piece.symbol:
        overlay(face, symbol(piece.symbol, width, ink), middle)
    else:
        overlay(face, lettering("?", round(width * 0.68), ink), middle)
    return face


def _print_factors(face: Sprite, factors: tuple[str, ...], size: Size, ink: Ink) -> None:
    side = size.side
    height, inset = round(side * 0.215), round(side * 0.075)
    for n, factor in enumerate(factors):
        figure = fitted(factor, height, ink, side // 2)
        x = side - inset - figure.width / 2 if n % 2 else inset + figure.width / 2
        y = side - inset - height * 0.3 if n > 1 else size.band + 1 + height * 0.52
        overlay(face, figure, (x, y))


@lru_cache(maxsize=128)
def _badge(text: str, height: int) -> Sprite:
    figures = lettering(text, round(height * 0.92), inks.BLACK)
    half, tall = figures.width / 2 + 2, height / 2 + 0.5
    pen = Pen(1, (half, tall))
    pen.box(-half, -tall, half, tall, inks.BLACK)
    pen.box(1 - half, 1 - tall, half - 1.2, tall - 1.2, inks.YELLOW)
    badge = pen.sprite()
    overlay(badge, figures, (badge.width / 2, badge.height / 2))
    return badge


@lru_cache(maxsize=32)
def _cross(side: int) -> Sprite:
    pen = Pen(side / 2)
    for width, ink in ((0.3, inks.WHITE), (0.17, inks.RED)):
        for hand in (-0.62, 0.62):
            pen.line([(hand, -0.22), (-hand, 0.8)], width, ink)
    return pen.sprite()


@lru_cache(maxsize=32)
def _sandbags(side: int) -> Sprite:
    pen = Pen(side / 2, (1.3, 1.3))
    bags = [[(x - 0.14, 1.1), (x + 0.14, 1.1)] for x in (-0.78, -0.26, 0.26, 0.78)]
    bags += [[(x, 0.6), (x, 0.88)] for x in (-1.1, 1.1)]
    for bag in bags:
        pen.line(bag, 0.3, inks.RIDGE)
        pen.line(bag, 0.17, inks.SLOPE)
    return pen.sprite()


@lru_cache(maxsize=256)
def _tab(name: str, size: Size) -> Sprite:
    half, tall = size.side / 2 - 2, size.band / 2 + 1
    pen = Pen(1, (half, tall))
    pen.box(-half, -tall, half, tall, inks.BLACK)
    pen.box(1 - half, 1 - tall, half - 1.2, tall, inks.WHITE)
    tab = pen.sprite()
    text = fitted(f"+{name}", round(size.band * 0.92), inks.BLACK, tab.width - 3)
    overlay(tab, text, (tab.width / 2, tab.height / 2))
    return tab


@lru_cache(maxsize=384)
def counter(piece: Piece, size: Size) -> Sprite:
    """With no more margin than it uses, which for most is a third of the pixels to paste."""
    sprite = roomy_counter(piece, size)
    left, top, right, bottom = sprite.getbbox() or (0, 0, *sprite.size)
    across, down = min(left, sprite.width - right), min(top, sprite.height - bottom)
    return sprite.crop((across, down, sprite.width - across, sprite.height - down))


def roomy_counter(piece: Piece, size: Size) -> Sprite:
    """With a clear margin all round, for what sticks out: a passenger, hits or sandbags."""
    width = size.side + 2 * (size.band + 1)
    sprite, middle = Image.new("RGBA", (width, width)), (width / 2, width / 2)
    plain = Piece(piece.livery, "", piece.symbol, piece.factors, piece.note, faded=piece.faded)
    overlay(sprite, _face(plain, size), middle)
    if size.band:
        _print_names(sprite, piece, size)
    if piece.dug_in:
        overlay(sprite, _sandbags(size.side), middle)
    if piece.destroyed:
        overlay(sprite, _cross(size.side), middle)
    return sprite


def _print_names(sprite: Sprite, piece: Piece, size: Size) -> None:
    side, band, margin = size.side, size.band, size.band + 1
    if piece.passenger:
        overlay(sprite, _tab(piece.passenger, size), (sprite.width / 2, margin - band / 2))
    room, level = side - 4, margin + band / 2 + 0.6
    ink, height = inks.FRAME if piece.faded else piece.livery.ink, round(band * 0.95)
    if piece.hits or piece.destroyed:  # the cross does not show in a stack
        badge = _badge(piece.hits or "X", band)
        wanted = fitted(piece.name, height, ink, room).width + badge.width - room
        out = min(max(wanted, band // 3), size.overhang)
        overlay(sprite, badge, (margin + side + out - badge.width / 2, level))
        room -= max(badge.width - out - 1, 0)
    name = fitted(piece.name, height, ink, max(room, side // 3))
    overlay(sprite, name, (margin + 2 + room / 2, level))


def stack(pieces: list[Piece], size: Size) -> list[tuple[Sprite, Point]]:
    """From the bottom up, each with its offset. They fan upwards, so that every name shows."""
    if len(pieces) == 1:
        return [(counter(pieces[0], size), (0, 0))]
    if len(pieces) > _MOST_BANDS:
        hidden = len(pieces) - _MOST_BANDS + 1
        pieces = [Piece(pieces[0].livery, f"+{hidden} more"), *pieces[hidden:]]
    rises = [max(size.band, 3) * (2 if piece.passenger else 1) for piece in pieces[1:]]
    step = max(2, size.side // 14)
    x, y = -step * len(rises) / 2, -sum(rises) * 0.7
    placed = []
    for piece, rise in zip(pieces, [0, *rises], strict=True):
        y += rise
        placed.append((counter(piece, size), (x, y)))
        x += step
    return placed
