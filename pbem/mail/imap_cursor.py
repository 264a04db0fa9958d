"""How far each IMAP folder has been read, in a form that outlasts the daemon."""

import json
from dataclasses import asdict, dataclass, field
from datetime import UTC, date, datetime, timedelta

from pbem.mail.transport import Cursors

_LOOK_BACK = timedelta(days=7)
_READ_UP_TO = "all mail read up to"


@dataclass(slots=True)
class Cursor:
    validity: int = -1
    uid: int = 0
    """The last that was handled, or passed over."""
    withheld: dict[int, float] = field(default_factory=dict)
    """Those that the server would not hand over, with the Unix time of its first refusal."""


class Progress:
    def __init__(self, cursors: Cursors, account: str) -> None:
        # UIDs of one account mean nothing in another.
        self._cursors, self._account = cursors, account

    def __getitem__(self, folder: str) -> Cursor:
        kept = json.loads(self._cursors.get(f"{self._account}/{folder}") or "{}")
        withheld = {int(uid): since for uid, since in kept.pop("withheld", {}).items()}
        return Cursor(**kept, withheld=withheld)

    def __setitem__(self, folder: str, cursor: Cursor) -> None:
        self._keep(f"{self._account}/{folder}", json.dumps(asdict(cursor)))

    def horizon(self) -> date:
        """Where to begin in a folder that is new to us, or has been renumbered.

        It belongs to no account or folder, so that an outage of any length loses nothing, even if
        it ends with a move to another server.
        """
        if self._cursors.get(_READ_UP_TO) is None:
            self.all_read()
        return date.fromisoformat(self._cursors.get(_READ_UP_TO) or "") - _LOOK_BACK

    def all_read(self) -> None:
        self._keep(_READ_UP_TO, datetime.now(UTC).date().isoformat())

    def _keep(self, key: str, text: str) -> None:
        if self._cursors.get(key) != text:  # so that an idle daemon does not write
            self._cursors[key] = text
