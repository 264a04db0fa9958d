from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbem.mail import File, Kind, Outgoing, compose, read_mail
from tests.mail.test_reading import NOW, fuzz
from tests.rig.letters import parse, text_of

REPORT = Outgoing(
    to="anna@example.org",
    subject="ford: Rückzug",
    message_id="<report-1@example.org>",
    text="½ hit \n.\nFrom here\n" + "long " * 300 + "\n",
    html='<img src="cid:map.png">\n',
    images=(File("map.png", "image/png", bytes(range(256)) * 9),),
    attachments=(File('Züge "1".yaml', "text/plain", "# ü\n".encode()),),
    in_reply_to="<b@example.org>",
    references=("<a@example.org>", "bad\nBcc: x"),
)


def composed(**changes):
    return compose(replace(REPORT, **changes), "judge@example.org", NOW, "Der Schiedsrichter, Köln")


def test_a_report_reads_back_whole():
    mail = parse(composed())
    assert [(part.get_content_type(), part.defects) for part in mail.walk()] == [
        (name, [])
        for name in (
            "multipart/mixed",
            "multipart/alternative",
            "text/plain",
            "multipart/related",
            "text/html",
            "image/png",
            "text/plain",
        )
    ]
    *_, page, image, file = mail.walk()
    assert (text_of(mail), page.get_content()) == (REPORT.text, REPORT.html)
    assert (image["Content-ID"], image.get_content()) == ("<map.png>", REPORT.images[0].data)
    assert (file.get_filename(), file.get_content()) == ('Züge "1".yaml', "# ü\n")
    assert (mail["Subject"], mail["Message-ID"]) == (REPORT.subject, REPORT.message_id)
    assert mail["References"].split() == ["<a@example.org>", "<b@example.org>", mail["Message-ID"]]


@pytest.mark.parametrize("parent", [None, "<b@example.org>"])
def test_our_own_mail_is_never_taken_for_a_person(parent):
    assert read_mail(composed(in_reply_to=parent), NOW).kind is not Kind.PERSONAL


def test_an_address_cannot_add_a_header():
    with pytest.raises(ValueError, match="addresses"):
        composed(to="anna@example.org\nBcc: bob@example.org")


@fuzz
@given(st.text(st.sampled_from("a =?:\r\n\tü\u2028."), max_size=300))
def test_any_text_stays_text(text):
    file = File("a.txt", "text/plain", text.encode())
    raw = composed(subject=f"{text}\nBcc: x", text=text, attachments=(file,))
    assert raw.isascii() and max(map(len, raw.split(b"\r\n"))) < 998
    assert raw.count(b"\n") == raw.count(b"\r") == raw.count(b"\r\n")
    mail = parse(raw)
    assert "Bcc" not in mail
    assert next(mail.iter_attachments()).get_payload(decode=True) == file.data
    assert mail["Subject"].split() == [*text.split(), "Bcc:", "x"]
    assert text_of(mail).split() == text.split()
