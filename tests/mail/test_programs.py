"""Orders above our own real letters, through the desk, as each mail program would send them."""

import pytest

from tests.club import ANN, BORIS, JUDGE, subjects, words
from tests.mail.clients import mail
from tests.mail.programs import PROGRAMS, VARIANTS, gmail

LONG = "wait 1, then move A2, then wait 2, then move B2, then wait 3, then move B3, fire hold"


def answering(club, plain, html):
    """In reply to her latest letter."""
    letter, answer = club.mails[ANN][-1], mail(plain, html)
    answer.replace_header("From", ANN)
    answer.replace_header("Subject", f"AW: {letter['Subject']}")
    answer["To"] = JUDGE
    return answer


def accepted(club, answer):
    [receipt] = club.post(answer)[ANN]
    assert subjects([receipt]) == ["Turn 1 orders received"], words(receipt)
    assert "Not all of your mail" not in words(receipt)
    return club.on_file()


@pytest.mark.parametrize("program", PROGRAMS)
def test_orders_above_a_report_and_an_amendment_above_its_receipt(club, program):
    def write(*typed):
        return accepted(club, answering(club, *PROGRAMS[program](list(typed), club.mails[ANN][-1])))

    orders = write("Good evening,", "", f"Pz1: {LONG}", "pz2: move B3")
    assert orders == {"pz1": LONG, "pz2": "move B3"}
    assert write("pz2: move A2") == {"pz1": LONG, "pz2": "move A2"}


@pytest.mark.parametrize(
    ("plain", "html"),
    [
        (["*pz1*: move A2", "*pz2*: move B3"], "<b>pz1</b>: move A2<br><b>pz2</b>: move B3"),
        (None, "<ul><li>pz1: move A2</li><li>pz2: move B3</li></ul>"),
        (None, "<ol><li>pz1: move A2</li><li>pz2: move B3</li></ol>"),
        (None, "pz1:<ul><li>move A2</li></ul>pz2:<ul><li>move B3</li></ul>"),
        (None, "<p>pz1: move <s>B1</s> A2</p><p>pz2: move B3</p><p>Then we shall see.</p>"),
        (None, '<div style="display: none">pz1: stop</div>pz1: move A2<br>pz2: move B3'),
        (
            None,
            'units:<blockquote style="margin-top:0;margin-bottom:0"><div>pz1: move A2</div>'
            "<div>pz2: move B3</div></blockquote>",
        ),
        (["pz1: move A2", "pz2: move B3"], "<p>pz1: move A2\npz2: move B3</p>"),
    ],
    ids=["bold", "bullets", "numbers", "steps", "struck out", "hidden", "indent", "markdown"],
)
def test_formatted_orders_are_read_as_their_writer_saw_them(club, plain, html):
    assert accepted(club, answering(club, plain, html)) == {"pz1": "move A2", "pz2": "move B3"}


def test_a_thumbs_up_does_not_hold_the_turn(club):
    club.write(ANN, "pz1: move A2")
    before = club.fingerprint()
    typed = ["👍", "", "Ann reacted via Gmail"]
    answer = answering(club, *gmail(VARIANTS[gmail][0], typed, club.mails[ANN][-1]))
    answer.add_alternative('{"emoji": "👍"}', subtype="vnd.google.email-reaction+json")
    assert subjects(club.post(answer)[ANN]) == ["Nothing done"]
    assert club.fingerprint() == before


def test_a_reply_is_known_even_if_the_provider_changed_our_message_id(club):
    opening = club.mails[ANN][-1]
    answer = answering(club, ["pz1: move A2"], None)
    answer["In-Reply-To"] = "<another@outlook.example>"
    answer["References"] = f"{opening['References']} <another@outlook.example>"
    club.write(ANN, "ready")
    club.write(BORIS, "ready")
    [refusal] = club.post(answer)[ANN]
    assert "answers a mail about turn 1" in words(refusal)
