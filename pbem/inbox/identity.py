"""Who is writing. An address alone proves nothing, and neither does a key."""

import re

from pbem.game.keys import KEY, TOKEN
from pbem.mail import Incoming
from pbem.store import Delivery, Letter, Seat, Store

_MOST_TRIED = 20
_TAG = re.compile(r"\[([\w-]+) ([\w-]+)\]")
_HEADLINE = re.compile(rf"\] ([^][]{{1,200}}) \({KEY.pattern}\)")


def letters_answered(store: Store, mail: Incoming) -> list[Letter]:
    """Ours among the mail's references, the one that it replies to last."""
    tokens = TOKEN.find(" ".join(mail.references))[-_MOST_TRIED:]
    return [letter for token in tokens if (letter := store.letters.last(token=token))]


def letter_named(store: Store, mail: Incoming, seat: Seat) -> Letter | None:
    """The one whose subject the mail repeats. Some programs drop or rewrite Message-IDs."""
    found = _HEADLINE.search(mail.subject)
    return found and store.letters.last(seat=seat.id, delivery=Delivery.SENT, headline=found[1])


def seats_keyed(store: Store, mail: Incoming, answered: list[Letter]) -> list[Seat]:
    """Each seat whose present key is in the subject, the references, the body or a file."""
    texts = [mail.subject, *(line.text for line in mail.lines)]
    texts += [file.text or "" for file in mail.attachments]
    keys = [*KEY.find("\n".join(texts))[:_MOST_TRIED], *(letter.key for letter in answered)]
    return [seat for key in dict.fromkeys(keys) if (seat := store.seats.last(key=key))]


def names_another_seat(store: Store, mail: Incoming, seat: Seat) -> bool:
    """Whether the subject names a different seat of the same writer, or of the same game."""
    for game_name, seat_name in _TAG.findall(mail.subject.lower())[:_MOST_TRIED]:
        game = store.games.last(name=game_name)
        named = game and store.seats.last(game=game.id, name=seat_name)
        if (
            named
            and named.id != seat.id
            and (named.address == seat.address or named.game == seat.game)
        ):
            return True
    return False
