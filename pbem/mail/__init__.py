"""IMAP, SMTP, Maildir and MIME. The transports are imported from their own modules."""

from pbem.mail.composing import compose
from pbem.mail.headers import is_address
from pbem.mail.message import Attachment, Bounce, File, Incoming, Kind, Line, Outgoing, Voice
from pbem.mail.reading import MAX_MAIL_BYTES, read_mail

__all__ = [
    "MAX_MAIL_BYTES",
    "Attachment",
    "Bounce",
    "File",
    "Incoming",
    "Kind",
    "Line",
    "Outgoing",
    "Voice",
    "compose",
    "is_address",
    "read_mail",
]
