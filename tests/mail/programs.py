"""Whole replies to a real letter, built as each mail program builds them.

Each takes the typed lines and the letter, and gives the reply's text and HTML, or None for a part
that the program leaves out. The shapes follow public mail archives and reply parsers' samples.
"""

import re
from functools import partial
from html import escape

from pbem.mail.html import html_lines
from tests.mail.clients import flowed, marked, tagged, wrapped
from tests.rig.letters import text_of

US = "PBEM referee <judge@example.org>"


def page(letter):
    html = letter.get_body(("html",)).get_content()
    return re.search("<body[^>]*>(.*)</body>", html, re.S)[1]


def flattened(letter):
    """The quote in a text part is made from our HTML, not from our own text part."""
    return html_lines(page(letter))


def divs(lines):
    return tagged('<div dir="auto">{}</div>', lines)


def gmail(wrote, typed, letter):
    html = (
        f'{divs(typed)}<br><div class="gmail_quote gmail_quote_container">'
        f'<div dir="ltr" class="gmail_attr">{escape(wrote)}<br></div>'
        '<blockquote class="gmail_quote" style="margin:0 0 0 .8ex;border-left:1px #ccc solid">'
        f"{page(letter)}</blockquote></div>"
    )
    return [*wrapped([*typed, "", wrote]), "", *marked(flattened(letter))], html


def plain_text(wrote, typed, letter):
    return [*wrapped(typed), *wrote.split("\n"), *marked(text_of(letter).splitlines())], None


def fields(labels, letter):
    """`labels` stand before the sender, the date, the recipient and the subject."""
    values = (US, "03.06.2025 18:02", letter["To"], letter["Subject"])
    return [f"{label}: {value}" for label, value in zip(labels.split("|"), values, strict=True)]


def outlook_desktop(labels, typed, letter):
    block = fields(labels, letter)
    html = (
        '<div class="WordSection1">'
        + tagged('<p class="MsoNormal"><span lang="EN-GB">{}<o:p></o:p></span></p>\r\n', typed)
        + '<div><div style="border:none;border-top:solid #E1E1E1 1.0pt"><p class="MsoNormal">'
        + "<br>\r\n".join(re.sub("^[^:]*:", r"<b>\g<0></b>", escape(line)) for line in block)
        + f"</p></div></div>{page(letter)}</div>"
    )
    double_spaced = [piece for line in wrapped(typed) for piece in (line, "")]
    return [*double_spaced, *block, "", *flattened(letter)], html


def outlook_mobile(signature, typed, letter):
    """The cursor often ends up within the signature's element."""
    block = fields("From|Sent|To|Subject", letter)
    html = (
        f'{divs(typed[:2])}<div id="ms-outlook-mobile-signature">{divs([*typed[2:], signature])}'
        '</div><hr style="display:inline-block;width:98%"><div id="divRplyFwdMsg" dir="ltr">'
        f"{tagged('{}<br>', block)}</div>{page(letter)}"
    )
    return [*typed, f"{signature}<https://aka.ms/a>", "_" * 32, *block, *flattened(letter)], html


def iphone(signature, typed, letter):
    wrote = escape(f"On 3 Jun 2025, at 6:02\u202fpm, {US} wrote:")
    return None, (
        f'<body dir="auto">{divs(typed)}<br id="lineBreakAtBeginningOfSignature">'
        f'<div dir="ltr">{signature}</div><div dir="ltr"><br><blockquote type="cite">{wrote}<br>'
        f'<br></blockquote></div><blockquote type="cite"><div dir="ltr">\ufeff{page(letter)}</div>'
        "</blockquote></body>"
    )


def thunderbird(wrote, typed, letter):
    html = (
        f'<div class="moz-cite-prefix">{wrote}<br>\n</div>\n<blockquote type="cite" cite="mid:a">'
        + page(letter)
        + "</blockquote>"
        + tagged("\n    <p>{}<br>\n    </p>", filter(None, typed))
    )
    return [wrote, *marked(flattened(letter)), *flowed(typed)], html


def samsung(rule, typed, letter):
    """Its text part has no line breaks at all."""
    above = [*typed, "", "Sent from my Galaxy S24", "", f"-------- {rule} --------"]
    above += fields("From|Date|To|Subject", letter)
    return ["".join(above + flattened(letter))], divs(above) + page(letter)


def yahoo_web(wrote, typed, letter):
    """Its text part joins each line to the one before, unless a blank line comes between."""
    html = (
        f'<div class="ydp1yahoo-style-wrap">{divs(typed)}</div>'
        f'<div id="yahoo_quoted_1" class="yahoo_quoted"><div>{escape(wrote)}</div>'
        f"{page(letter)}</div>"
    )
    return ["".join(line or "\n" for line in typed), f"    {wrote}  ", *flattened(letter)], html


def yahoo_android(signature, typed, letter):
    wrote = "On Tue, 3 Jun 2025 at 18:02, PBEM referee<judge@example.org> wrote:"
    html = (
        f'{divs(typed)}<div id="ymail_android_signature"><a href="https://mail.example.org/">'
        f'{signature}</a></div><br><blockquote style="margin: 0 0 20px 0;"><div>{escape(wrote)}'
        f"</div><div>{page(letter)}</div></blockquote>"
    )
    first, *rest = flattened(letter)
    return ["".join(typed), signature, " ", f"  {wrote}   {first}", *rest], html


def proton(signature, typed, letter):
    wrote = f"On Tuesday, June 3rd, 2025 at 6:02 PM, {US} wrote:"
    return None, (
        f'{divs(typed)}<div class="protonmail_signature_block"><div>{signature}</div></div>'
        f'<div class="protonmail_quote">{escape(wrote)}<br>'
        f'<blockquote class="protonmail_quote" type="cite">{page(letter)}</blockquote></div>'
    )


def webmail(heading, typed, letter):
    """HTML in which nothing but the words marks the quote."""
    return None, divs([*typed, *heading.split("\n")]) + page(letter)


VARIANTS = {
    gmail: [
        f"On Tue, Jun 3, 2025 at 6:02\u202fPM {US} wrote:",
        f"{US} schrieb am Di., 3. Juni 2025, 18:02:",
        f"Il giorno mar 3 giu 2025 alle ore 18:02 {US} ha scritto:",
    ],
    plain_text: [
        f"{US} schrieb am Di., 3. Juni 2025,\n18:02:",
        f"{US} ezt írta (időpont: 2025. jún.\n3., K, 18:02):",
        f"Le mardi 3 juin 2025 à 18:02, {US} a écrit\n:",
        "wt., 3 cze 2025 o 18:02 PBEM referee <\njudge@example.org> napisał(a):",
        f"Op 3 jun 2025 om 18:02 heeft {US} het\nvolgende geschreven:",
        "3 Jun 2025, 18:02 by judge@example.org:",
    ],
    outlook_desktop: [
        "From|Sent|To|Subject",
        "De\xa0|Envoyé\xa0|À\xa0|Objet\xa0",
        "Από|Στάλθηκε|Προς|Θέμα",
        "Від|Надіслано|Кому|Тема",
        "De la|Trimis|Către|Subiect",
    ],
    outlook_mobile: ["Get Outlook for Android", "Télécharger Outlook pour iOS"],
    iphone: ["Sent from my iPhone", "Verstuurd vanaf mijn iPad"],
    thunderbird: ["Am 03.06.25 um 18:02 schrieb PBEM referee:"],
    samsung: ["Original message", "Alkuperäinen viesti"],
    yahoo_web: [f"On Tuesday, June 3, 2025 at 06:02:11 PM GMT+2, {US} wrote:"],
    yahoo_android: ["Yahoo Mail: Search, Organize, Conquer", "Sent from Yahoo Mail on Android"],
    proton: ["Sent with Proton Mail secure email.", "Envoyé avec la messagerie sécurisée Proton."],
    webmail: [
        f"Gesendet: Dienstag, 3. Juni 2025 um 18:02\nVon: {US}\nAn: ann@example.org\nBetreff: ford",
        f"---- On Tue, 03 Jun 2025 18:02:11 +0200 {US} wrote ---",
        f"---------- Původní e-mail ----------\nOd: {US}\nKomu: ann\nDatum: 3. 6. 2025 18:02:11",
        f"Вторник, 3 июня 2025, 18:02 +03:00 от {US}:",
    ],
}
PROGRAMS = {
    f"{program.__name__}-{number}": partial(program, variant)
    for program, variants in VARIANTS.items()
    for number, variant in enumerate(variants)
}
