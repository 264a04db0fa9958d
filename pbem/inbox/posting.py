"""A document as a mail. Only here does a seat's key meet what it is sent."""

from html import escape
from pathlib import PurePath

from pbem.game import keys
from pbem.mail import File, Outgoing
from pbem.report.document import Document
from pbem.store import Letter, Store

_MEDIA_TYPES = {
    ".png": "image/png",
    ".gif": "image/gif",
    ".html": "text/html",
    ".json": "application/json",
    ".txt": "text/plain",
    ".yaml": "text/plain",  # so that a phone will open it
}
FOOT = "Any reply carries your key for you. Keep it to yourself."


def outgoing(store: Store, letter: Letter, document: Document, own_address: str) -> Outgoing:
    """To the seat's address and with its key, both as they are now."""
    to, subject, text, html, key = letter.address, letter.headline, document.text, document.html, ""
    if letter.seat:
        seat = store.seats[letter.seat]
        to, key = seat.address, seat.key
        subject = keys.subject(store.games[seat.game].name, seat.name, letter.headline, key)
        text = f"{text.rstrip()}\n\n{FOOT}\nKey: {key}\n"
        html = _with_foot(html.replace(keys.BLANK_KEY, key), key)
    thread = letter.thread.split()
    letter.key = key
    return Outgoing(
        to=to,
        subject=subject,
        message_id=f"<{letter.token}@{own_address.partition('@')[2]}>",
        text=text,
        html=html,
        images=tuple(_file(name, data, key) for name, data in document.images.items()),
        attachments=tuple(_file(name, data, key) for name, data in document.attachments.items()),
        in_reply_to=thread[-1] if thread else None,
        references=tuple(thread),
    )


def _with_foot(html: str, key: str) -> str:
    style = "margin:12px;text-align:center;font:12px sans-serif;color:#777"
    head, end, tail = html.rpartition("</body>")
    foot = f'<p style="{style}">{escape(FOOT)}<br>Key: {key}</p>'
    return f"{head}{foot}{end}{tail}" if end else html + foot


def _file(name: str, data: bytes, key: str) -> File:
    suffix = PurePath(name).suffix
    if suffix == ".html":  # the planner's ready-made reply
        data = data.replace(keys.BLANK_KEY.encode(), key.encode())
    return File(name, _MEDIA_TYPES.get(suffix, "application/octet-stream"), data)
