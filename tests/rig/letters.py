"""Mail as a player's program writes it."""

from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid


def parse(raw):
    return message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=policy.default)


def text_of(mail):
    return mail.get_body(("plain",)).get_content()


def letter(sender, to, subject, text, files=None):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = sender, to, subject
    mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain="rig.test")
    mail.set_content(text)
    for name, content in (files or {}).items():
        mail.add_attachment(content.encode(), "application", "octet-stream", filename=name)
    return mail


def reply(original, text, files=None):
    """Top-posted, with the whole of the original quoted below."""
    quote = "".join(f"> {line}\n" for line in text_of(original).splitlines())
    body = f"{text}\n\nOn {original['Date']}, {original['From']} wrote:\n{quote}"
    judge = original["From"].addresses[0].addr_spec
    mail = letter(original["To"], judge, f"Re: {original['Subject']}", body, files)
    mail["In-Reply-To"] = mail["References"] = original["Message-ID"]
    return mail
