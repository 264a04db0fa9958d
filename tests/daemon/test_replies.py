"""Orders above a real report, quoted as each kind of mail program quotes it."""

import pytest

from tests.daemon.club import UNITS, goal
from tests.mail.clients import BLOCK, WROTE, flowed, mail, marked, tagged, wrapped
from tests.rig import JUDGE, text_of


def gmail(typed, text, page):
    html = tagged("<div>{}</div>", [*typed, WROTE]) + f"<blockquote>{page}</blockquote>"
    return mail([*wrapped(typed), WROTE, *marked(text)], html)


def outlook(typed, text, page):
    return mail(html=tagged("<p>{}</p>", typed, "&nbsp;") + tagged("{}<br>", BLOCK) + page)


def thunderbird(typed, text, page):
    return mail([WROTE, *marked(text), "", *flowed(typed)], format="flowed")


def phone(typed, text, page):
    return mail(
        [*wrapped(typed), "Sent from my Galaxy", "-------- Original message --------", *text]
    )


@pytest.mark.parametrize("programs", [(gmail, outlook), (thunderbird, phone)])
def test_orders_in_a_body(club, programs):
    for player, program in zip(UNITS, programs, strict=True):
        report = club.wait_for(player, "Opening")
        order = f"{UNITS[player].title()}: {'wait 1, then ' * 6}move {goal(player, 1)}"
        typed = ["Good evening,", "", order, "", "Regards, Anna"]
        answer = program(
            typed, text_of(report).splitlines(), report.get_body(("html",)).get_content()
        )
        answer.replace_header("From", player)
        answer.replace_header("Subject", f"AW: {report['Subject']}")
        answer["To"] = JUDGE
        club.rig.post(answer)
    club.serve_once()
    club.assert_turn_ran_once()
