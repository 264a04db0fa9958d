"""What holds for every mail that we send, as text and as HTML."""

import re
from contextlib import suppress
from dataclasses import replace

import pytest

from pbem.files.orders.body import find_orders
from pbem.inbox.commands import commands_of
from pbem.inbox.parsing import read_script
from pbem.inbox.registry import Role
from pbem.mail import Line, Voice
from pbem.mail.html import html_lines
from pbem.model.faults import RefusedError
from pbem.report.document import Cover
from pbem.report.notice import render_notice
from pbem.report.page import blocks
from pbem.report.page.binding import bind
from pbem.report.page.blocks import Page, Passage
from pbem.report.page.text import wrap
from pbem.report.report import render_report
from pbem.rules.ruleset import Increment
from pbem.view import view_of
from tests.report.battles import FORD, begin, flat


@pytest.fixture
def documents(ford, heavy_fight):
    return [*ford.values(), *heavy_fight.values()]


def test_text_keeps_within_72_columns(documents):
    for _, document in documents:
        assert max(map(len, document.text.splitlines())) <= 72
        assert not re.search(r"[\x00-\x09]| $", document.text + document.html, re.MULTILINE)


def test_html_is_what_mail_programs_show(documents):
    for _, document in documents:
        assert len(document.html.encode()) < 80_000
        assert not re.search(r"<script|<svg|<link|data:|https?:|display:(flex|grid)", document.html)
        pictures = re.findall(r"<img [^>]*>", document.html)
        assert all(re.match(r'<img src="cid:[^"]+" alt="[^"]+"', tag) for tag in pictures)


def test_an_endless_fight_is_abridged_in_html_alone(heavy_fight):
    view, whole = heavy_fight["referee-1"]
    attacks = [event for event in view.events if event.kind == "attack"]
    events = sorted([*view.events, *attacks * 3], key=lambda event: event.increment)
    report = render_report(replace(view, events=tuple(events)), Cover())
    assert len(report.html.encode()) < 80_000
    assert "To fit in a mail" in report.html
    assert "To fit in a mail" not in whole.html
    assert report.text.count("odds") == 4 * whole.text.count("odds")


def test_no_line_that_comes_back_unquoted_is_taken_as_an_order(documents):
    for view, document in documents:
        for line in {*document.text.splitlines(), *html_lines(document.html)} - {"units:"}:
            with suppress(RefusedError):
                assert find_orders([line], view.units) is None, line


def test_no_line_that_comes_back_unquoted_is_taken_as_a_command(documents):
    for _, document in documents:
        for text in {*document.text.splitlines(), *html_lines(document.html)}:
            for role in (Role.PLAYER, Role.REFEREE):
                script = read_script([Line(1, text, Voice.TYPED)], role)
                assert not script.calls + script.faults, text


def test_no_break_comes_before_the_name_of_any_command():
    for name in commands_of(Role.PLAYER) | commands_of(Role.REFEREE):
        _, second = wrap(f"{'x' * 62} aa bb cc {name} and so on")
        assert not second.startswith(name)


def test_a_break_never_makes_an_order_or_leaves_one_word():
    for length in range(40, 72):
        for tail in ("wait for pz1 then move D4 H6", "to the end"):
            for line in list(wrap(f"{'x' * length} {tail}"))[1:]:
                assert not re.match(r"pz1 |move |end$", line)


def test_a_long_last_word_gets_a_line_of_its_own():
    assert list(wrap(f"Keep this hash: {'a' * 64}")) == ["Keep this hash:", "a" * 64]


def test_a_turn_of_phases_is_headed_by_their_names():
    phase = Increment(2, "Movement phase", "the movement phase", fire=False)
    passage = Passage(phase, [blocks.Line("pz1 moved off.")])
    document = bind(Page("Turn 1", "Turn 1", "", "", [passage]))
    assert document.text.endswith("   │ Movement phase\n   │ • pz1 moved off.\n")
    assert "<b>Movement phase</b>" in document.html


def test_users_text_stays_text():
    trap = '<script>alert(1)</script> {{ 7*7 }} src="cid:x" & \\u0002'
    text = FORD.replace("The ford at Olkhovka", "<i>Ford</i>").replace("Olkhovka,", "<u>Inn</u>,")
    text = text.replace("Cross the stream and take Olkhovka by dusk.", f"{trap}\n      pz1: stop")
    report = render_report(view_of("ford", "german", begin(text)), Cover(notes=("<hr>",)))
    assert not re.search(r"<script|<i>Ford|<u>|<hr>", report.html)
    assert "&lt;script&gt;alert(1)&lt;/script&gt; {{ 7*7 }}" in report.html
    assert b"src=&#34;cid:x" in report.files()["report.html"]
    assert not any(line.startswith("pz1: stop") for line in report.text.splitlines())


def test_a_briefing_is_reflowed_but_keeps_its_lists():
    lines = ["a" * 60, "goes on.", "- first " + "b" * 60, "- second"]
    text = FORD.replace("Cross the stream and take Olkhovka by dusk.", "\n      ".join(lines))
    report = render_report(view_of("ford", "german", begin(text)), Cover())
    assert f"{'a' * 60} goes on.<br>- first {'b' * 60}<br>- second" in report.html


def test_a_notice_keeps_its_listings_and_quotations():
    text = f"{'Many words. ' * 20}\n\n  status   How it stands\n\n> <b>Good luck</b>\n> ready"
    notice = render_notice("A message", text)
    assert max(map(len, notice.text.splitlines())) <= 72
    assert flat(notice.text).count("Many words.") == 20
    assert "\n  status   How it stands\n" in notice.text
    assert notice.text.endswith("| <b>Good luck</b>\n| ready\n")
    assert "&lt;b&gt;Good luck&lt;/b&gt;<br>ready</blockquote>" in notice.html
