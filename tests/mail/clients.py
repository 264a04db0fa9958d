"""One reply, in the shapes that mail programs give it. The quote is a token one."""

import textwrap
from email.message import EmailMessage
from html import escape

LONG = "  pz2: move D4 H6 J7 K8 L9, then dig in, then ambush F7, fire hold, on contact continue"
TYPED = ["Hello,", "", "units:", "  pz1:", "    move: [D4, H6]", LONG]
REPORT = ["Turn 1 of ford", "units:", "  pz9: move A1"]
WROTE = "On Tue, 3 Jun 2025 at 18:02, The referee <judge@example.org> wrote:"
BLOCK = [
    "From: The referee <judge@example.org>",
    "Sent: Tuesday, June 3, 2025 6:02 PM",
    "To: Anna <anna@example.org>",
    "Subject: ford, german",
]


def mail(plain=None, html=None, **parameters):
    message = EmailMessage()
    message["From"], message["Subject"] = "Anna <Anna@example.org>", "Re: ford"
    if plain is not None:
        message.set_content("\n".join(plain), params=parameters, cte="quoted-printable")
    if html is not None:
        add = message.set_content if plain is None else message.add_alternative
        add(html, subtype="html")
    return message


def marked(lines):
    return [f"> {line}" for line in lines]


def tagged(pattern, lines, empty="<br>"):
    return "".join(pattern.format(escape(line).replace("  ", "&nbsp; ") or empty) for line in lines)


def wrapped(lines, **options):
    return [piece for line in lines for piece in textwrap.wrap(line, 72, **options) or [""]]


def flowed(lines, extra=""):
    for line in lines:
        *going_on, last = wrapped([line], drop_whitespace=False)
        for piece in [*(piece + extra for piece in going_on), last]:
            yield " " + piece if piece.startswith(" ") else piece


GMAIL = (
    f'<div dir="ltr">{tagged("<div>{}</div>", TYPED)}<br>-- <br>'
    '<div class="gmail_signature">Anna</div></div><br>'
    f'<div class="gmail_quote"><div class="gmail_attr">{escape(WROTE)}<br></div>'
    f'<blockquote class="gmail_quote">{tagged("{}<br>", REPORT)}</blockquote></div>'
)
OUTLOOK = (
    "<html><head><style>p {margin: 0}</style><!--[if mso]><xml>96</xml><![endif]--></head><body>"
    + tagged('<p class="MsoNormal">{}<o:p></o:p></p>\r\n', TYPED, "&nbsp;")
    + f'<div style="border:none;border-top:solid"><p>{tagged("{}<br>\r\n", BLOCK)}</p></div>'
    + tagged("<div>{}</div>", REPORT)
)
APPLE = (
    f"<body>{tagged('<div>{}</div>', TYPED)}<div>Sent from my iPhone</div><div><br>"
    f'<blockquote type="cite">{escape(WROTE)}<br></blockquote></div>'
    f'<blockquote type="cite"><pre>{"\n".join(REPORT)}</pre></blockquote></body>'
)
EDITOR = (
    '<div style="white-space: pre">'
    + "".join(f"<div>{line or '<br>'}</div>" for line in TYPED)
    + f"</div><blockquote>{tagged('{}<br>', REPORT)}</blockquote>"
)
GMAIL_WROTE = WROTE.replace("<", "<\n").split("\n")

REPLIES = {
    "gmail": mail(
        [*wrapped(TYPED), "", "-- ", "Anna", "", *GMAIL_WROTE, "", *marked(REPORT)], GMAIL
    ),
    "gmail, html only": mail(html=GMAIL),
    "empty text part": mail([""], GMAIL),
    "outlook": mail([*TYPED, "", "_" * 32, *BLOCK, "", *REPORT]),
    "outlook, old": mail([*TYPED, "", "-----Original Message-----", *BLOCK, "", *REPORT]),
    "outlook, german": mail(
        [*TYPED, "Von: Referee", "Gesendet: Dienstag, 3. Juni 2025", "An: Anna", *REPORT]
    ),
    "outlook, french": mail(
        [*TYPED, "De\xa0: <judge@example.org>", "Envoyé\xa0: mardi", "À\xa0: Anna", *REPORT]
    ),
    "outlook, html only": mail(html=OUTLOOK),
    "outlook, web": mail(
        html=tagged("<div>{}</div>", TYPED)
        + '<hr><div id="divRplyFwdMsg">寄件人</div>'
        + tagged("<div>{}</div>", REPORT)
    ),
    "apple": mail([*TYPED, "", "Sent from my iPhone", "", *marked([WROTE, "", *REPORT])]),
    "apple, html only": mail(html=APPLE),
    "apple, delsp": mail(
        [*flowed(TYPED, " "), "", WROTE, *marked(REPORT)], format="flowed", delsp="yes"
    ),
    "thunderbird": mail(
        [*flowed(TYPED), "", "Am 03.06.25 um 18:02 schrieb Referee:", *marked(REPORT)],
        format="flowed",
    ),
    "bottom-posted": mail([WROTE, *marked(REPORT), "", *TYPED, "-- ", "Anna"]),
    "android": mail([*TYPED, "", "-------- Original message --------", *BLOCK, *REPORT]),
    "yahoo": mail([*TYPED, "", f"    {WROTE}  ", " ", *REPORT]),
    "pasted from an editor": mail(html=EDITOR),
}
