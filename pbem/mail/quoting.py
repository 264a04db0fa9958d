"""Marking each line of a body as typed, quoted or signature. No line is dropped."""

import re

from pbem.mail.message import Line, Voice
from pbem.mail.wrapping import may_be_wrapped

# The HTML reader writes this where a mail program's markup says the same.
QUOTE_BELOW = "-----Original Message-----"

_LONGEST_HEADING = 400
_MARKS = re.compile(r" {0,3}>(?: ?>)* ?")
_HISTORY_RULE = re.compile(
    r"-{2,} ?(original (message|mail|email)|forwarded message|reply message"
    r"|(urspr[üu]ngliche|weitergeleitete|original)[ -]?nachricht|message (d.origine|transféré)"
    r"|mensaje (original|reenviado)|messaggio (originale|inoltrato)|mensagem original"
    r"|oorspronkelijk bericht|ursprungligt meddelande|oprindelig meddelelse|oryginalna wiadomość"
    r"|исходное сообщение|пересылаемое сообщение|原始邮件|元のメッセージ) ?-{2,}"
    r"|begin forwarded message:",
    re.I,
)
_FROM = re.compile(
    r"\*?(from|von|de|da|van|från|fra|od|от|lähettäjä|feladó"
    r"|发件人|寄件者|差出人|보낸 사람) ?[:：]",
    re.I,
)
_FIELD = re.compile(r"\*?[^\W\d_][\w ]{0,24}[:：]")
_WROTE = re.compile(
    r"\b(wrote|writes|schrieb|a écrit|escribió|ha scritto|escreveu|schreef|skrev|kirjoitti|írta"
    r"|geschreven|napisał|pisze|napsal|писал|пишет|написал|yazdı|έγραψε)"
    r"|写道|寫道|のメール|書きました|작성",
    re.I,
)
_DATED = re.compile(r"\b(19|20)\d\d(?!\d)|\b\d{1,2}[./]\d{1,2}[./]\d\d\b")
_TIMED = re.compile(r"(?<!\d)\d{1,2}[:.]\d\d(?![.\d])")
_ADDRESS = re.compile(r"\w@\w")
_RULE = re.compile(r"_{8,}|-{2,} ?[^\W\d][\w '’/.-]*--")
_OPENER = re.compile(r"(on|am|le|el|il|em|op|den|dne|w dniu|\w{2,4}\.?,?) ", re.I)
_PHONE_SIGNATURE = re.compile(
    r"(sent (from|with|via|using) |get outlook for |von meinem .{1,40} gesendet|gesendet (von|mit) "
    r"|envoyé (de|depuis|avec|à partir) |enviado (desde|do|con) |inviato (da|con) |skickat från "
    r"|ver(zonden|stuurd) (vanaf|met) |sendt fra |wysłane z |отправлено (с|из) |yahoo mail: )"
    r"[^:{}]{0,60}(<\S+>)?$",
    re.I,
)


def mark_lines(raw: list[str]) -> tuple[Line, ...]:
    texts, voices = [], []
    for line in raw:
        marks = _MARKS.match(line)
        texts.append(line[marks.end() if marks else 0 :].rstrip())
        voices.append(Voice.QUOTED if marks else Voice.TYPED)
    _mark_history(texts, voices)
    _mark_signatures(texts, voices)
    first_quote = voices.index(Voice.QUOTED) if Voice.QUOTED in voices else len(voices)
    return tuple(
        Line(
            number=index + 1,
            text=text,
            voice=voice,
            below_quote=index > first_quote,
            may_continue=index > 0
            and voices[index - 1] is voice
            and may_be_wrapped(raw[index - 1], text),
        )
        for index, (text, voice) in enumerate(zip(texts, voices, strict=True))
    )


def _mark_history(texts: list[str], voices: list[Voice]) -> None:
    """Add the lines that introduce a quote, and a quote that has no `>` marks."""
    for index, text in enumerate(texts):
        if voices[index] is not Voice.TYPED or not text or len(text) > _LONGEST_HEADING:
            continue
        below = next((i for i in range(index + 1, min(index + 5, len(texts))) if texts[i]), None)
        marked = below is not None and voices[below] is Voice.QUOTED
        start = _attribution_start(texts, voices, index, marked)
        if start is None and _starts_history(texts, index):
            start = _heading_start(texts, voices, index)
        if start is not None:
            # With no marks, nothing shows where the quote ends.
            end = index + 1 if marked else len(texts)
            voices[start:end] = [Voice.QUOTED] * (end - start)


def _starts_history(texts: list[str], index: int) -> bool:
    """Whether this is a rule such as "Original Message", or the sender in a block of headers."""
    text = texts[index].strip()
    if _HISTORY_RULE.fullmatch(text):
        return True
    if not _FIELD.match(text):
        return False
    block = [line.strip()[:_LONGEST_HEADING] for line in texts[index : index + 7]]
    fields = [line for line in block if _FIELD.match(line)]
    if len(fields) < 3:
        return False
    if _FROM.match(text):
        return any(_ADDRESS.search(line) or _DATED.search(line) for line in fields)
    return bool(_ADDRESS.search(text)) and any(map(_is_date_field, fields[1:3]))  # any language


def _is_date_field(text: str) -> bool:
    return all(sign.search(text) for sign in (_DATED, _TIMED)) and bool(_FIELD.match(text))


def _heading_start(texts: list[str], voices: list[Voice], index: int) -> int:
    """Above the sender there may be the date, as GMX has it, or a rule."""
    if not index or voices[index - 1] is not Voice.TYPED:
        return index
    above = texts[index - 1].strip()[:_LONGEST_HEADING]
    return index - 1 if _RULE.fullmatch(above) or _is_date_field(above) else index


def _attribution_start(
    texts: list[str], voices: list[Voice], index: int, marked: bool
) -> int | None:
    """Where an "On Monday, X wrote:" that ends on this line begins. Gmail wraps it over two."""
    text = texts[index]
    if not text.endswith((":", "：", " ---", " ----")):
        return None
    above = texts[index - 1] if index and voices[index - 1] is Voice.TYPED else ""
    wrapped = (
        len(above) < _LONGEST_HEADING
        and not _DATED.search(text)
        and _DATED.search(above)
        and (
            (_OPENER.match(above) and _TIMED.search(above))
            or (_ADDRESS.search(above) and _WROTE.search(above))
        )
    )
    whole = f"{above} {text}" if wrapped else text
    wrote, dated, address = (bool(sign.search(whole)) for sign in (_WROTE, _DATED, _ADDRESS))
    if wrote + dated + address >= 2 or (wrote and marked):
        return index - 1 if wrapped else index
    return None


def _mark_signatures(texts: list[str], voices: list[Voice]) -> None:
    """A signature runs from its rule to the next quote; a phone's is a single line."""
    signing = False
    for index, text in enumerate(texts):
        if voices[index] is Voice.QUOTED:
            signing = False
            continue
        signing = signing or text == "--"
        if signing or _PHONE_SIGNATURE.match(text):
            voices[index] = Voice.SIGNATURE
