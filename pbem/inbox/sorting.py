"""The first look at a mail: whether a person wrote it, whose it is, and who may be answered."""

from dataclasses import replace
from datetime import datetime, timedelta

from pbem.game import filing, outbox
from pbem.game.keys import KEY, TOKEN
from pbem.game.letters import notice
from pbem.game.match import open_seat
from pbem.inbox import answering, confirming, identity
from pbem.inbox.parsing import read_script
from pbem.inbox.quoted import with_ours_quoted
from pbem.inbox.registry import Role
from pbem.inbox.replying import write_back
from pbem.inbox.session import Policy, Request
from pbem.mail import Bounce, Incoming, Kind
from pbem.store import Delivery, Priority, Seat, Store

UNPROVEN_A_DAY = 5
"""Answers to mail that anyone could have forged. They are counted apart from a seat's own."""
_STARTS_A_DAY = 50
_DAY = timedelta(days=1)
_BOUNCE_BYTES = 100_000
_NO_KEY = (
    "Your mail carried no valid key, so nothing in it was acted on. This mail has no key either, "
    "so do not reply to it. Send your words again in reply to your latest report, or write the "
    "key from its foot on a line of your mail. If you have lost every mail of the game, the "
    "referee or the host can send you a new key."
)


class Sorter:
    def __init__(self, store: Store, policy: Policy, now: datetime) -> None:
        self._store, self._policy, self._now = store, policy, now

    def sort(self, mail: Incoming, raw: bytes) -> None:
        """A stranger's mail leaves no trace, so it costs the store nothing."""
        if mail.bounce:
            self._bounced(mail.bounce, raw)
        elif self._is_personal(mail) and self._is_new(mail):
            self._route(with_ours_quoted(mail), raw)

    def apologise(self, mail: Incoming) -> None:
        """For a mail that raised. It may hold amendments, so the turn waits."""
        if self._is_personal(mail) and not mail.dmarc_failed:
            answered = identity.letters_answered(self._store, mail)
            for seat in identity.seats_keyed(self._store, mail, answered)[:1]:
                if seat.address == mail.sender:
                    with open_seat(self._store, seat, self._now) as (match, writer):
                        held = filing.hold(match, writer)
                    cause = "Your mail met a fault in the program, and is set aside for the host."
                    self._warn(seat, cause, held)

    def _is_personal(self, mail: Incoming) -> bool:
        return mail.kind is Kind.PERSONAL and mail.sender not in (None, self._policy.address)

    def _is_new(self, mail: Incoming) -> bool:
        return not self._store.has_seen(_digest(mail))

    def _route(self, mail: Incoming, raw: bytes) -> None:
        store = self._store
        answered = identity.letters_answered(store, mail)
        keyed = identity.seats_keyed(store, mail, answered)
        known = mail.sender in self._policy.referees or store.seats.last(address=mail.sender)
        if not (keyed or known):
            return
        store.record_mail(_digest(mail), mail.message_id, mail.arrived)
        own = [seat for seat in keyed if seat.address == mail.sender]
        for seat in keyed:
            if seat not in own:
                self._warn_of_stray_key(seat)
        request = Request(store, self._policy, self._now, mail, None)
        if not own:
            if known and not mail.dmarc_failed:
                self._without_key(replace(request, parent=next(reversed(answered), None)), raw)
        elif mail.dmarc_failed:
            self._warn(
                own[0],
                "A mail in your name failed the DMARC check, which means that it may be forged, "
                "so nothing in it was acted on. If it was yours, send it through your own mail "
                "provider. If not, someone has your key: reply with the one word 'rekey'.",
            )
        elif len(keyed) > 1 or identity.names_another_seat(store, mail, own[0]):
            self._warn(
                own[0],
                "Your mail points at two seats, so nothing in it was acted on. Reply to a mail of "
                "the one that you mean, and leave out anything from the other.",
            )
        else:
            parents = [letter for letter in answered if letter.seat == own[0].id]
            parent = parents[-1] if parents else identity.letter_named(store, mail, own[0])
            answering.answer(replace(request, seat=own[0], parent=parent), raw)

    def _without_key(self, request: Request, raw: bytes) -> None:
        mail = request.mail
        if mail.sender in self._policy.referees:
            names = {call.command.name for call in read_script(mail.lines, Role.REFEREE).calls}
            tries_new = any(line.text.lower().startswith("new ") for line in mail.lines)
            if confirming.pending(request) or (
                (tries_new or names & {"new", "help"})
                and self._allows("new", mail.sender, _STARTS_A_DAY)
            ):
                answering.answer(request, raw)
                return
        if self._allows("keyless", mail.sender, UNPROVEN_A_DAY):
            write_back(request, "Not accepted", notice(_NO_KEY), Priority.COURTESY)

    def _warn_of_stray_key(self, seat: Seat) -> None:
        if self._allows("stray", seat.id, 1):
            self._tell(
                seat,
                "Your key came from another address",
                f"A mail with your key came from an address other than {seat.address}, so nothing "
                "in it was acted on. If it was yours, send it again from this address. If not, "
                "reply with the one word 'rekey'.",
            )

    def _warn(self, seat: Seat, *paragraphs: str) -> None:
        if self._allows("warning", seat.id, UNPROVEN_A_DAY):
            self._tell(seat, "Not accepted", *paragraphs)

    def _tell(self, seat: Seat, headline: str, *paragraphs: str) -> None:
        with open_seat(self._store, seat, self._now) as (match, reader):
            match.tell([reader], headline, *paragraphs)

    def _allows(self, purpose: str, who: object, most: int) -> bool:
        return self._store.tally(f"{purpose}/{who}", self._now, _DAY) <= most

    def _bounced(self, bounce: Bounce, raw: bytes) -> None:
        """Anyone can write a bounce, so it counts only if it quotes a secret of a mail we sent."""
        if not bounce.permanent:
            return
        store, text = self._store, raw[:_BOUNCE_BYTES].decode(errors="replace")
        tokens, keys = TOKEN.find(f"{bounce.message_id} {text}"), KEY.find(text)
        letter = store.letters.last(token=tokens[0]) if tokens else None
        if letter is None and keys and (seat := store.seats.last(key=keys[0])):
            letter = store.letters.last(seat=seat.id, delivery=Delivery.SENT)
        if letter and letter.delivery is Delivery.SENT and not letter.error:
            reason = f"it bounced{f' with status {bounce.status}' if bounce.status else ''}."
            outbox.failed(store, letter, reason, self._now)


def _digest(mail: Incoming) -> str:
    """Without a Message-ID, only its arrival tells a mail from the same words sent again."""
    return mail.digest if mail.message_id else f"{mail.digest}/{mail.arrived.timestamp()}"
