import subprocess
import sys
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.mail import Voice, read_mail
from tests.mail.clients import LONG, REPLIES, REPORT, TYPED, WROTE, mail, marked, wrapped

NOW = datetime(2025, 6, 3, tzinfo=UTC)
ORDERS = "# Süd\nunits:\n  pz1: move D4\n"
fuzz = settings(derandomize=True, deadline=None, max_examples=300, database=None)


def read(message):
    return read_mail(bytes(message), NOW)


@pytest.mark.parametrize("client", REPLIES)
def test_what_was_typed_comes_out_exactly(client):
    incoming = read(REPLIES[client])
    assert incoming.text() == "\n".join(TYPED)
    assert incoming.text(Voice.QUOTED).endswith("\n".join(REPORT))


@pytest.mark.parametrize(
    "attribution",
    [
        "Le mar. 3 juin 2025 à 18:02, Referee <judge@example.org> a écrit\xa0:",
        "El mar, 3 jun 2025 a las 18:02, Referee (<judge@example.org>)\nescribió:",
        "Op di 3 jun 2025 om 18:02 schreef Referee <judge@example.org>:",
        "вт, 3 июн. 2025 г. в 18:02, Referee <judge@example.org>:",
        "2025年6月3日(火) 18:02 Referee <judge@example.org>:",
        "Referee writes:",
    ],
)
def test_attribution_lines_in_other_languages(attribution):
    assert read(mail(["pz1: stop", attribution, *marked(REPORT)])).text() == "pz1: stop"


@pytest.mark.parametrize(
    "text",
    [
        "As you wrote:",
        "My orders of 3 June 2025:",
        "from: D4\nto: H6\nfire: hold",
        "--- \nunits:",
        "say mail me at anna@example.org in 2025\nunits:",
        "contact: anna@example.org\nturn: 1\npz1: move 2001",
        "pz1: move D4\nsent from my base: pz2",
    ],
)
def test_typed_lines_that_resemble_a_quote_stay_typed(text):
    assert {line.voice for line in read(mail([text, "pz3: stop"])).lines} == {Voice.TYPED}


def test_interleaved_lines_and_those_below_a_signature_are_kept():
    body = ["ready", WROTE, "> pz1:", "pz1: stop", ">> pz2:", "pz2: stop", "-- ", "pz3: stop"]
    lines = [line for line in read(mail(body)).lines if line.voice is not Voice.QUOTED]
    assert [(line.number, line.text, line.voice, line.below_quote) for line in lines] == [
        (1, "ready", Voice.TYPED, False),
        (4, "pz1: stop", Voice.TYPED, True),
        (6, "pz2: stop", Voice.TYPED, True),
        (7, "--", Voice.SIGNATURE, True),
        (8, "pz3: stop", Voice.SIGNATURE, True),
    ]


def test_a_hard_wrap_that_cannot_be_undone_is_flagged():
    lines = read(mail([*wrapped([LONG]), "pz3: stop"])).lines
    assert [line.may_continue for line in lines] == [False, True, False]


def test_a_stray_space_in_flowed_text_does_not_join_two_orders():
    assert read(mail(["pz1: stop ", "pz2: stop"], format="flowed")).text() == "pz1: stop\npz2: stop"


def test_the_text_part_stands_in_for_html_that_is_past_the_limit():
    assert read(mail(["pz1: stop"], "<p>pz1: stop</p>\n" + " " * 1_000_000)).text() == "pz1: stop"


def test_indent_buttons_indent_rather_than_quote():
    page = (
        '<div>units:</div><blockquote style="margin:0 0 0 40px;border:none">pz1: stop</blockquote>'
        '<p style="margin-left:.5in">pz2: stop</p><div>last &lt; 3 < 4'
    )
    assert read(mail(html=page)).text() == "units:\n  pz1: stop\n  pz2: stop\n\nlast < 3 < 4"


@pytest.mark.parametrize("name", ["orders.yaml", "ORDERS.YML", "o.txt", "Züge.yaml.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("media_type", ["application/octet-stream", "text/plain", "image/x-odd"])
def test_attached_orders(name, encoding, media_type):
    message = mail(["See the file."])
    message.add_attachment(
        ORDERS.replace("\n", "\r\n").encode(encoding), *media_type.split("/"), filename=name
    )
    [file] = read(message).attachments
    assert (file.name, file.text) == (name, ORDERS)


def test_a_file_with_no_suffix_is_read_unless_it_is_a_picture():
    message = mail(["See the file."])
    for data in (ORDERS.encode(), b"\x89PNG\0"):
        message.add_attachment(data, "application", "octet-stream", filename="orders")
    files = read(message).attachments
    assert [(file.text, file.unreadable) for file in files] == [(ORDERS, None), (None, None)]


def test_apple_mail_nests_a_file_between_two_pieces_of_the_body():
    rich = mail(html="<div>above</div>")
    rich.add_attachment(ORDERS, filename="orders.yaml", disposition="inline")
    rich.add_attachment("<div>below</div>", subtype="html", disposition="inline")
    message = mail(["above", "below"])
    message.make_alternative()
    message.attach(rich)
    incoming = read(message)
    assert incoming.text() == "above\nbelow"
    assert [file.text for file in incoming.attachments] == [ORDERS]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("orders.txt", rb"{\rtf1 pz1: stop}", "RTF"),
        ("orders.docx", b"PK\3\4", "Word"),
        ("orders.yaml", b"\xd0\xcf\x11\xe0", "Word"),
        ("winmail.dat", b"\x78\x9f\x3e\x22", "winmail.dat"),
        ("orders.yaml", ORDERS.encode("utf-16-le"), "not plain text"),
        ("orders.yaml", b"#" * 1_000_001, "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files_are_named_for_what_they_are(name, data, words):
    message = mail(["Orders attached."])
    message.add_attachment(data, "application", "octet-stream", filename=name)
    [file] = read(message).attachments
    assert file.text is None and words in file.unreadable


def test_a_body_in_an_unreadable_format_is_not_taken_for_an_empty_one():
    [file] = read(b"Content-Type: text/enriched\n\n<bold>pz1: stop</bold>").attachments
    assert "text/enriched" in file.unreadable


@pytest.mark.parametrize(
    "raw",
    [
        b"Content-Type: multipart/encrypted; boundary=b\n\n--b\n\nVersion: 1\n--b--\n",
        b"Content-Type: application/pkcs7-mime; smime-type=signed-data\n\nMIAG",
    ],
)
def test_an_encrypted_mail_is_not_taken_for_an_empty_one(raw):
    assert "encrypted" in read(raw).problem


def test_text_that_exchange_has_made_into_a_file_is_still_the_body():
    message = mail(["pz1: stop"])
    message.add_attachment("\n".join(["pz2: stop", *marked(REPORT)]), filename="ATT00001.txt")
    incoming = read(message)
    assert (incoming.text(), incoming.attachments) == ("pz1: stop\npz2: stop", ())


def test_an_attached_mail_gives_neither_text_nor_files():
    inner = mail(["pz1: stop"])
    inner.add_attachment(ORDERS, filename="orders.yaml")
    message = mail(["Look."])
    message.add_attachment(inner)
    incoming = read(message)
    assert incoming.text() == "Look."
    assert [file.text for file in incoming.attachments] == [None]


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        (b'From: "Doe, Anna" <Anna@Example.org>', "anna@example.org"),
        (b'From: "bob@example.org" <anna@example.org>', "anna@example.org"),
        (b"From: =?utf-8?q?A=0AB?= <anna@example.org>", "anna@example.org"),
        ("From: Jürgen <anna@example.org>".encode(), "anna@example.org"),
        (b"From: Doe, Anna <anna@example.org>", "anna@example.org"),
        (b"From: anna@example.org, bob@example.org", None),
        (b"From: anna@example.org\nFrom: bob@example.org", None),
        (b"From: bob@example.org <anna@example.org>", None),
        (b"Reply-To: anna@example.org", None),
    ],
)
def test_there_is_exactly_one_sender_or_none(header, sender):
    assert read(header + b"\n\nHello").sender == sender


def test_headers_and_charsets():
    incoming = read(
        b"Subject: =?iso-8859-1?q?R=FCckzug=0ABcc:_x?=\nMessage-ID: <c@x>\nIn-Reply-To: <b@x>\n"
        b"References: <a@x>\n <b@x>\nContent-Type: text/plain; charset=windows-1252\n\n\x93hi\x94"
    )
    assert (incoming.subject, incoming.message_id) == ("Rückzug Bcc: x", "<c@x>")
    assert incoming.references == ("<a@x>", "<b@x>")
    assert incoming.text() == "“hi”"
    assert read(b"Content-Type: text/plain; charset=iso-8859-1\n\n\x92\xfc").text() == "’ü"
    assert read(b"Content-Type: text/plain; charset=odd\n\nhi").text() == "hi"


def test_the_digest_ignores_the_route_but_not_the_words():
    raw = b"From: a@example.org\nMessage-ID: <a@x>\n\nready\n"
    assert read(raw).digest == read(b"Received: again\r\n" + raw.replace(b"\n", b"\r\n")).digest
    assert read(raw).digest != read(raw.replace(b"ready", b"clear")).digest


HOSTILE = """
import resource
from datetime import UTC, datetime
from pbem.mail import read_mail
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
if hasattr(resource, "prlimit"):
    resource.setrlimit(resource.RLIMIT_AS, (300 * 2**20,) * 2)
html, mixed = b"Content-Type: text/html\\n\\n", b"Content-Type: multipart/mixed; boundary=%d\\n\\n"
for raw in [
    b"\\n\\n" + b"x" * 11_000_000,
    b"\\n\\n" + b"x" * 2_000_000,
    b"A: b\\n" + b"\\n" * 9_000_000,
    b"A: b\\n\\n" + b"\\r" * 9_000_000,
    b"A: b\\n" * 1_000_000,
    b"".join(mixed % n + b"--%d\\n" % n for n in range(5000)),
    mixed % 1 + b"--1\\n\\n" * 100_000,
    html + b"x<br>" * 150_000,
]:
    assert read_mail(raw, datetime.now(UTC)).problem, raw[:60]
for raw in [
    b"From: " + b"(" * 100_000,
    mixed % 1 + b"--1\\nContent-Type: text/plain" + b';a="' * 900_000,
    b"Subject: " + b"=?a?q?" * 30_000,
    b"A: b\\n\\n" + b"> " * 400_000,
    b"A: b\\n\\n" + b"From: x 1 wrote\\n" * 19_000,
    b"From: mailer-daemon@x\\n\\n" + b" " * 1_000_000,
    *(html + tag * 150_000 + b">" for tag in (b"<a ", b"<!--", b"<b>", b"<![", b"&#", b"<a b='")),
]:
    read_mail(raw, datetime.now(UTC))
"""


def test_input_past_a_limit_is_refused_within_a_cap_on_memory_and_time():
    subprocess.run([sys.executable, "-c", HOSTILE], check=True, timeout=120)


PIECES = [
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b"<",
    b">",
    b"--",
    b"=?utf-7?q?+2AA-?=",
    b";",
    b'"',
    b"*=",
    b"*0*=a'b'%",
    b"<![",
    b"&#x",
    b"; charset=idna",
    b"; name*=x''%ff",
    b"\nContent-Transfer-Encoding: base64\n",
    b"\nContent-Type: message/rfc822\n",
]


@fuzz
@given(
    st.sampled_from(sorted(REPLIES)),
    st.lists(
        st.tuples(st.integers(0, 900), st.integers(0, 9), st.sampled_from(PIECES)), max_size=8
    ),
)
def test_damaged_mail_never_raises_and_its_text_can_be_stored(client, damage):
    raw = bytes(REPLIES[client])
    for at, cut, piece in damage:
        raw = raw[:at] + piece + raw[at + cut :]
    incoming = read(raw)
    texts = [
        incoming.subject,
        *(line.text for line in incoming.lines),
        *(file.name for file in incoming.attachments),
    ]
    assert not any("\n" in text or "\r" in text for text in texts)
    assert "".join(texts).encode().decode() == "".join(texts)


@fuzz
@given(
    st.lists(
        st.sampled_from(
            [
                "",
                "-- ",
                ">",
                "> ",
                "  ",
                WROTE,
                "From: a@b.c",
                "Sent: 2025",
                "x" * 70,
                "-----Original Message-----",
            ]
        ),
        max_size=12,
    ),
    st.sampled_from(["fixed", "flowed", "html"]),
)
def test_no_word_is_ever_lost(starts, shape):
    lines = [line for n, start in enumerate(starts) for line in (start, f"{start}word{n}.")]
    page = "<br>".join(line.replace("<", "&lt;") for line in lines)
    incoming = read(mail(html=page) if shape == "html" else mail(lines, format=shape))
    everything = " ".join(line.text for line in incoming.lines)
    assert [everything.count(f"word{n}.") for n in range(len(starts))] == [1] * len(starts)
