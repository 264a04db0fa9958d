import re
from urllib.parse import unquote

import pytest

from pbem.board.hexes import label
from pbem.model.faults import RefusedError
from pbem.report.document import Cover
from pbem.report.report import render_report
from pbem.report.viewer.archive import Chapter, History, write_archive
from tests.viewer.browsing import DESKTOP, PHONE
from tests.viewer.games import begin, opening, play

ORDERS = {"german": "pz1: move E8", "russian": "lurker: move C10"}


@pytest.fixture(scope="module")
def chapters():
    """The start, a turn that was rolled back, the same again, and the last."""
    state = begin()
    _, discarded = play(state, german="pz1: move H2")
    after, first = play(state, **ORDERS)
    _, last = play(after)
    reports = {seat: render_report(view, Cover()).files() for seat, view in first.items()}
    return [
        Chapter({seat: opening(state, seat) for seat in first}),
        Chapter(discarded, discarded=True),
        Chapter(first, reports, ORDERS, ("hits pz1 0 <b>",), revision=2),
        Chapter(last, revision=2),
    ]


def one_seat(chapters, seat):
    """With both sides' papers still in, as a careless caller would leave them."""
    return [Chapter({seat: c.views[seat]}, c.reports, c.orders) for c in chapters[:3]]


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_a_finished_game_switches_between_each_side_and_the_truth(
    visit, tmp_path, chapters, device
):
    window = visit(write_archive(tmp_path, [History("crossing", iter(chapters))]), device)
    assert window.text(".discarded").startswith("Turn 1 discarded")
    assert "Hold until relieved." in window.text("main")
    assert window.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    window.press(".turns li:nth-child(3) > a")
    window.page.wait_for_url("**/002.html#referee")
    assert {"pz1": "E8", "lurker": "C10"}.items() <= window.pieces().items()

    window.scrub(2)
    window.press("[data-seat=german]")
    pieces = window.pieces()
    assert pieces["pz1"] == label(chapters[2].views["german"].frames[2].units["pz1"].hex) != "E8"
    assert "contact-1" in pieces and not {"lurker", "ivan"} & set(pieces)

    window.press("[data-seat=russian]")
    window.press("a[rel=next]")
    window.page.wait_for_url("**/003.html#russian")
    assert "lurker" in window.pieces() and "pz1" not in window.pieces()

    window.press("a[rel=prev]")
    window.page.wait_for_url("**/002.html#russian")
    window.tab("papers")
    assert all(line in window.text("#papers") for line in [*ORDERS.values(), "hits pz1 0 <b>"])
    window.press("text=German report")
    window.page.wait_for_url("**/german/report.html")


def test_watching_runs_on_into_the_next_turn(visit, tmp_path, chapters):
    window = visit(write_archive(tmp_path, [History("crossing", chapters)]))
    window.page.clock.install()
    window.press("text=As the German side saw it")
    window.page.wait_for_selector("#play[aria-pressed=true]")
    assert window.page.url.endswith("002.html#german")
    window.page.clock.run_for(15_000)
    window.page.wait_for_url("**/003.html#german*")


def test_reports_are_kept_as_they_were_sent(tmp_path, chapters):
    write_archive(tmp_path, [History("crossing", chapters)])
    kept = tmp_path / "pages/crossing/002/german"
    assert {path.name: path.read_bytes() for path in kept.iterdir()} == chapters[2].reports[
        "german"
    ]


def test_one_seat_s_archive_leaves_nothing_of_a_fuller_one(tmp_path, chapters):
    write_archive(tmp_path, [History("crossing", chapters)])
    assert b"lurker" in everything_in(tmp_path)
    write_archive(tmp_path, [History("crossing", one_seat(chapters, "german"))])
    assert not re.search(b"lurker|Hold until", everything_in(tmp_path))


@pytest.mark.parametrize("names", [["crossing"], ["../up", "Übung <1>", "übung <1>"], []])
def test_every_link_leads_to_a_file_inside_the_site(tmp_path, chapters, names):
    out = tmp_path / "site"
    write_archive(out, [History(name, chapters, {}, {"../a b.json": b"{}"}) for name in names])
    assert list(tmp_path.iterdir()) == [out]
    assert len(list(out.glob("pages/*/index.html"))) == len(names)
    for page in [out / "index.html", *out.glob("pages/*/*.html")]:
        for link in re.findall(r'(?:href|src)="(?!data:)([^"#]+)', page.read_text()):
            target = (page.parent / unquote(link)).resolve()
            assert target.is_file() and target.is_relative_to(out.resolve()), (page, link)


def test_someone_else_s_pages_are_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("My home page")
    with pytest.raises(RefusedError, match="not part of an archive"):
        write_archive(tmp_path, [])
    assert (tmp_path / "index.html").read_text() == "My home page"
