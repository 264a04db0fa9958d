"""Mail as plain values: what came in, and what is to go out."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Voice(StrEnum):
    """Whose words a line of a body holds."""

    TYPED = "typed"
    QUOTED = "quoted"  # also the "On Monday, X wrote:" line and Outlook's From/Sent block
    SIGNATURE = "signature"


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a body, with its indentation and without its `>` marks."""

    number: int
    text: str
    voice: Voice
    below_quote: bool = False
    # The line above is so full that a mail program may have wrapped it into this one.
    may_continue: bool = False


@dataclass(frozen=True, slots=True)
class Attachment:
    """An attached file. `name` is the sender's text: never use it as a path."""

    name: str
    media_type: str
    data: bytes
    text: str | None = None  # with "\n" line ends; None for pictures and the like
    unreadable: str | None = None  # why a document has no text, and what to do about it


class Kind(StrEnum):
    """Who or what wrote a mail. Only a personal one may be answered or acted on."""

    PERSONAL = "personal"
    BOUNCE = "bounce"
    AWAY = "away"
    LIST = "list"
    AUTOMATIC = "automatic"


@dataclass(frozen=True, slots=True)
class Bounce:
    """What a delivery report says. Anyone can write one, so match it to a mail that was sent."""

    permanent: bool
    message_id: str | None = None  # of the mail that failed
    status: str | None = None  # such as "5.1.1"


@dataclass(frozen=True, slots=True)
class Incoming:
    """A received mail. Addresses are in lower case, and Message-IDs keep their <brackets>."""

    sender: str | None  # None unless From holds exactly one address
    subject: str
    message_id: str | None
    digest: str  # SHA-256 of what the sender wrote: the same for every delivery of one mail
    arrived: datetime  # by the receiving server's clock, never the sender's
    kind: Kind = Kind.PERSONAL
    bounce: Bounce | None = None
    in_reply_to: str | None = None
    references: tuple[str, ...] = ()  # oldest first, ending with `in_reply_to`
    dmarc_failed: bool = False
    lines: tuple[Line, ...] = ()  # empty unless the mail is personal
    attachments: tuple[Attachment, ...] = ()
    problem: str | None = None  # why the body could not be read, in words for the sender

    def text(self, voice: Voice = Voice.TYPED) -> str:
        """All the lines of one voice."""
        return "\n".join(line.text for line in self.lines if line.voice is voice).strip("\n")


@dataclass(frozen=True, slots=True)
class File:
    """A file to send. HTML shows one of a mail's `images` as `<img src="cid:NAME">`."""

    name: str
    media_type: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Outgoing:
    """A mail to one recipient. Its Message-ID is fixed, so that a repeat is seen to be one."""

    to: str
    subject: str
    message_id: str
    text: str
    html: str | None = None
    images: tuple[File, ...] = ()
    attachments: tuple[File, ...] = ()
    in_reply_to: str | None = None
    references: tuple[str, ...] = ()
