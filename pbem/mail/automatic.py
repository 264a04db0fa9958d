"""Telling people from programs, and what the receiving server made of the sender."""

import re
from email.message import Message

from pbem.mail import headers
from pbem.mail.message import Bounce, Kind

_MAIL_SYSTEM = re.compile(r"\b(mailer[-_ ]?daemon|post_?master)@|^mailer[-_ ]?daemon\b|<>", re.I)
_NO_REPLY = re.compile(r"(no|do[-_.]?not)[-_.]?reply\b")
_BOUNCE_SUBJECT = re.compile(
    r"(undeliver(able|ed)|returned mail|failure notice|mail delivery (failed|failure)"
    r"|delivery (status notification|failure|has failed|delayed)|unzustellbar|non remis"
    r"|no se puede entregar|non recapitabile|onbestelbaar)\b",
    re.I,
)
# Only as the subject's start: "Re: Automatic reply: ..." is a person writing.
_AWAY_SUBJECT = re.compile(
    r"(auto(matic|mated)?[- ]?(reply|response)|auto:|out of (the )?office|automatische antwort"
    r"|abwesenheit|r[ée]ponse automatique|respuesta autom[áa]tica|risposta automatica"
    r"|resposta autom[áa]tica|automatisch antwoord|autosvar|automaattinen vastaus"
    r"|automatisk svar|automatická odpověď|automatikus válasz"
    r"|odpowiedź automatyczna|автоматический ответ|автоответ|自動応答|自动回复)",
    re.I,
)
_AWAY_HEADERS = {"x-autoreply", "x-autorespond", "x-autoresponder", "x-vacation"}
_LIST_HEADERS = {"list-id", "list-post", "mailing-list", "x-mailing-list"}


def classify(message: Message) -> Kind:
    """Judge by the headers alone: the body of a bounce is our own report, key and all."""
    names = {name.lower() for name in message}
    subject = headers.decoded(headers.value(message, "subject"))
    submitted = headers.value(message, "auto-submitted").lower().partition(";")[0].strip()
    precedence = headers.value(message, "precedence").lower()
    if _is_bounce(message, subject):
        return Kind.BOUNCE
    if names & _AWAY_HEADERS or precedence == "auto_reply" or _AWAY_SUBJECT.match(subject):
        return Kind.AWAY
    if names & _LIST_HEADERS or precedence == "list":
        return Kind.LIST
    if submitted == "auto-replied":
        return Kind.AWAY
    if (
        submitted not in ("", "no")
        or precedence in ("bulk", "junk")
        or headers.value(message, "return-path") == "<>"
        or message.get_content_type() == "multipart/report"  # read receipts, spam complaints
        or _NO_REPLY.match(headers.sender(message) or "")
    ):
        return Kind.AUTOMATIC
    return Kind.PERSONAL


def _is_bounce(message: Message, subject: str) -> bool:
    return bool(
        "delivery-status" in headers.value(message, "content-type").lower()
        or "x-failed-recipients" in message
        or _MAIL_SYSTEM.search(headers.value(message, "from"))
        or _BOUNCE_SUBJECT.match(subject)
    )


_ACTION = re.compile(r"^Action: *(\w+)", re.I | re.M)
_STATUS = re.compile(r"^Status: *([245]\.\d{1,3}\.\d{1,3})", re.I | re.M)
_STATUS_IN_PROSE = re.compile(r"(?:\b[45]\d\d[ -]|#)([45]\.\d{1,3}\.\d{1,3})\b")
_DELAY = re.compile(r"\bdelay|will (be )?retr|not yet been delivered|warning:|still trying", re.I)
_ORIGINAL_ID = re.compile(rf"^>? *Message-ID:\s{{0,10}}({headers.MESSAGE_ID.pattern})", re.I | re.M)


def read_bounce(message: Message, text: str) -> Bounce:
    """`text` is all below the bounce's own headers, since many servers report in prose."""
    action = _ACTION.search(text)
    status = _STATUS.search(text) or _STATUS_IN_PROSE.search(text)
    if action:
        permanent = action[1].lower() == "failed"
    elif status and status[1].startswith("5"):
        permanent = True
    else:
        permanent = not _DELAY.search(f"{headers.value(message, 'subject')} {text[:600]}")
    ids = _ORIGINAL_ID.findall(text) or headers.message_ids(message, "in-reply-to")
    return Bounce(
        permanent=permanent,
        message_id=ids[0] if ids else None,
        status=status[1] if status else None,
    )


_ASIDES = re.compile(r'"[^"]*"|\([^()]*\)')
_DMARC_FAIL = re.compile(r"(^|;) *dmarc *= *fail\b")


def dmarc_failed(message: Message) -> bool:
    """Whether the receiving server marked the mail as failing DMARC.

    Each server writes its verdicts above those already there, so the top one names ours. Lower
    ones by other servers are a forwarder's or a forger's. Some servers write one header for each
    check, so all of ours count, and a forged "pass" cannot cancel a failure.
    """
    results = [
        _ASIDES.sub("", result.lower())
        for result in headers.values(message, "authentication-results")
    ]
    servers = [result.partition(";")[0].strip() for result in results]
    return any(
        server == servers[0] and _DMARC_FAIL.search(result)
        for server, result in zip(servers, results, strict=True)
    )
