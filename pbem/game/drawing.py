"""A letter as a document. It reads only what never changes, so it needs no transaction."""

import io
import re
import zipfile
from dataclasses import dataclass, replace

from pbem.game import keys
from pbem.game.disclosure import disclosure
from pbem.game.journal import TurnPlayed, advance
from pbem.game.letters import Content, Copy, Disclosure, History, Notice, Preview, Receipt, Report
from pbem.game.moments import dice_at, state_at, view_at
from pbem.model.scenario import REFEREE
from pbem.report.document import Cover, Document
from pbem.report.notice import render_notice
from pbem.report.receipt import render_receipt
from pbem.report.report import render_report
from pbem.store import Game, Letter, Store, unpack
from pbem.view import forecast, view_of


@dataclass(frozen=True, slots=True)
class Press:
    store: Store
    address: str
    """The daemon's own, for ready-made replies."""

    def document(self, letter: Letter) -> Document:
        """Drawn once and kept, so that a retry, a copy and the archive all show the same."""
        if kept := self.store.documents.get(letter.id):
            return _unzipped(kept)
        content = unpack(Content, letter.content)
        if isinstance(content, Copy):
            return self.document(self.store.letters[content.letter])
        if isinstance(content, Notice) or letter.seat is None:
            title = re.sub(f", {keys.CODE.pattern}", "", letter.headline)
            return render_notice(title, content.text)
        seat = self.store.seats[letter.seat]
        document = self._draw(self.store.games[seat.game], seat.name, letter, content)
        self.store.documents[letter.id] = _zipped(document)
        return document

    def _draw(
        self,
        game: Game,
        seat: str,
        letter: Letter,
        content: Report | Receipt | Preview | History | Disclosure,
    ) -> Document:
        store = self.store
        match content:
            case Report():
                view = view_at(store, game, store.moments[letter.moment], seat)
                return render_report(view, self._cover(game, seat, letter, content.cover))
            case Receipt():
                state = state_at(store, letter.moment)
                plans = forecast(state.position(seat), content.orders)
                cover = self._cover(game, seat, letter, content.cover)
                return render_receipt(view_of(game.name, seat, state), content.orders, plans, cover)
            case Preview():
                before, dice = state_at(store, letter.moment), dice_at(store, game, letter.turn)
                state, events = advance(before, TurnPlayed(content.orders), dice)
                view = view_of(game.name, REFEREE, state, before, events)
                return render_report(view, content.cover)
            case History():
                texts = [self.document(store.letters[id]).text for id in content.reports]
                files = {"reports.txt": "\n\n".join(texts).encode()} if texts else {}
                return replace(render_notice(letter.headline, content.text), attachments=files)
            case Disclosure():
                return disclosure(store, game, letter, content)

    def _cover(self, game: Game, seat: str, letter: Letter, cover: Cover) -> Cover:
        subject = keys.subject(game.name, seat, f"Turn {letter.turn} orders", keys.BLANK_KEY)
        return replace(cover, reply_to=self.address, reply_subject=subject)


def words_sent(store: Store, letter: Letter) -> list[str]:
    """The text and the HTML of a letter, without drawing it. Empty if it was never drawn."""
    content = unpack(Content, letter.content)
    if isinstance(content, Copy):
        return words_sent(store, store.letters[content.letter])
    if isinstance(content, Notice):
        return [content.text]
    kept = store.documents.get(letter.id)
    return [(document := _unzipped(kept)).text, document.html] if kept else []


def _zipped(document: Document) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in ("headline", "text", "html"):
            archive.writestr(name, getattr(document, name))
        for name, data in document.images.items():
            archive.writestr(f"images/{name}", data, zipfile.ZIP_STORED)
        for name, data in document.attachments.items():
            archive.writestr(f"attachments/{name}", data)
    return buffer.getvalue()


def _unzipped(data: bytes) -> Document:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    headline, text, html = (files[name].decode() for name in ("headline", "text", "html"))
    images, attachments = (
        {name.removeprefix(folder): data for name, data in files.items() if name.startswith(folder)}
        for folder in ("images/", "attachments/")
    )
    return Document(headline, text, html, images, attachments)
