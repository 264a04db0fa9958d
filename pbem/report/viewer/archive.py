"""The archive: a static site that opens from disk, with a replay of every turn."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from pathlib import Path

from pbem.model.scenario import REFEREE
from pbem.model.units import Status
from pbem.model.wording import counted
from pbem.report import maps
from pbem.report.viewer import pages
from pbem.report.viewer.history import Chapter, History
from pbem.report.viewer.pages import Json
from pbem.report.viewer.scene import scene
from pbem.report.viewer.site import PAGES, Site, file_name
from pbem.report.viewer.stage import Sprites, stage
from pbem.report.words.phrases import capital, side_name
from pbem.report.words.summary import gist, toll_of
from pbem.view import View

__all__ = ["Chapter", "History", "write_archive"]


@dataclass(frozen=True)
class _Entry:
    """A chapter, as the game's index lists it."""

    page: str
    title: str
    gist: str
    played: bool
    revision: int
    discarded: bool
    reports: dict[str, dict[str, str]]
    """By seat and file name, its address from the game's folder."""


def write_archive(out: Path, games: Iterable[History]) -> Path:
    """Replaces any archive that is already in `out`, and gives the page to open."""
    site = Site(out)
    style = pages.style("page", "index")
    written = [_write_game(site, history) for history in games]
    for game in written:
        page = pages.render("game.html", game=game, style=style, base="", alone=len(written) == 1)
        site.write(f"{game['folder']}/index.html", page)
    if len(written) == 1:
        base = f"{PAGES}/{written[0]['folder']}/"
        index = pages.render("game.html", game=written[0], style=style, base=base, alone=True)
    else:
        index = pages.render("games.html", games=written, style=style, base=f"{PAGES}/")
    site.index.write_bytes(index)
    return site.index


def _write_game(site: Site, history: History) -> Json:
    folder = file_name(history.name)
    entries: list[_Entry] = []
    views: dict[str, View] = {}
    chapters = pairwise(chain(history.chapters, [None]))
    for number, (chapter, following) in enumerate(chapters):
        assert chapter is not None
        entry = _entry(site, folder, number, chapter)
        links = {
            "prev": _page(number - 1) if number else "",
            "next": _page(number + 1) if following else "",
            "sequel": _page(number + 1) if following and not following.discarded else "",
        }
        site.write(f"{folder}/{entry.page}", _chapter_page(site, history, chapter, entry, links))
        entries.append(entry)
        if not chapter.discarded or not views:
            views = _in_order(chapter)
    view = next(iter(views.values()))
    downloads = {file_name(name): data for name, data in history.downloads.items()}
    for name, data in downloads.items():
        site.write(f"{folder}/files/{name}", data)
    picture = maps.overview(view)
    return {
        "name": history.name,
        "folder": folder,
        "view": view,
        "seats": {seat: _seat_name(seat) for seat in views},
        "verdict": _verdict(view),
        "picture": picture,
        "picture_at": site.asset(picture.name, picture.data),
        "entries": entries,
        "opening": next((e for e in entries if e.played and not e.discarded), entries[0]),
        "sides": list(_sides(views.values())),
        "facts": history.facts,
        "downloads": list(downloads),
    }


def _page(number: int) -> str:
    return f"{number:03}.html"


def _in_order(chapter: Chapter) -> dict[str, View]:
    """The truth first."""
    return dict(sorted(chapter.views.items(), key=lambda item: (item[0] != REFEREE, item[0])))


def _seat_name(seat: str) -> str:
    return "The truth" if seat == REFEREE else side_name(seat)


def _entry(site: Site, folder: str, number: int, chapter: Chapter) -> _Entry:
    views = _in_order(chapter)
    reports: dict[str, dict[str, str]] = {seat: {} for seat in views if chapter.reports.get(seat)}
    for seat, links in reports.items():
        for name, data in chapter.reports[seat].items():
            links[name] = f"{number:03}/{file_name(seat)}/{file_name(name)}"
            site.write(f"{folder}/{links[name]}", data)
    view = next(iter(views.values()))
    return _Entry(
        page=_page(number),
        title=_title(view, number),
        gist=_gist(view) if view.played else "; ".join(chapter.overrides),
        played=bool(view.played),
        revision=chapter.revision,
        discarded=chapter.discarded,
        reports=reports,
    )


def _title(view: View, number: int) -> str:
    if view.played is not None:
        return f"Turn {view.played}" if view.played else "Setting up"
    if view.result:
        return "The end"
    return f"Before turn {view.turn}" if number else "Briefing"


def _gist(view: View) -> str:
    toll = toll_of(view)
    if view.seat != REFEREE or not toll.lost:
        return capital(gist(view, toll))
    losses = {side: sum(unit.side == side for unit in toll.lost) for side in view.setting.nations}
    return "; ".join(f"{side_name(s)} lost {counted(n, 'unit')}" for s, n in losses.items() if n)


def _chapter_page(
    site: Site, history: History, chapter: Chapter, entry: _Entry, links: dict[str, str]
) -> bytes:
    views, sprites = _in_order(chapter), Sprites()
    view = next(iter(views.values()))
    scenes = [scene(each, sprites) for each in views.values()]
    return pages.render(
        "chapter.html",
        name=history.name,
        view=view,
        entry=entry,
        links=links,
        seats={seat: _seat_name(seat) for seat in views},
        orders={s: text for s, text in chapter.orders.items() if s in views or REFEREE in views},
        overrides=chapter.overrides,
        data=stage(view, scenes, sprites, partial(site.asset, "art.webp")),
        style=site.asset("viewer.css", pages.style(*pages.VIEWER_STYLES).encode()),
        script=site.asset("archive.js", pages.script("archive").encode()),
    )


def _verdict(view: View) -> str:
    if not view.result:
        return f"In progress: turn {view.turn} of {view.setting.turns}."
    winner = view.result.winner
    return f"{f'{side_name(winner)} victory' if winner else 'A draw'}: {view.result.reason}."


def _sides(views: Iterable[View]) -> Iterator[Json]:
    """Each side that these views hold."""
    held = {force.side.name: (view, force) for view in views for force in view.forces}
    for side, (view, force) in sorted(held.items()):
        yield {
            "name": side_name(side),
            "colour": maps.side_colour(view.setting, side),
            "briefing": force.side.briefing.strip(),
            "units": len(force.units),
            "lost": [u.id for u in force.units.values() if u.status is Status.DESTROYED],
            "scores": view.result.scores.get(side) if view.result else None,
        }
