"""A finished report, receipt or notice, and what a game adds to a view to make one."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Cover:
    """What a view does not know: the game's business around the turn."""

    revision: int = 1
    due: str = ""
    """When orders are due, ready to print: "Friday 6 June, 20:00 CEST"."""
    notes: tuple[str, ...] = ()
    """Paragraphs to put first, such as why a turn has been opened again."""
    reply_to: str = ""
    reply_subject: str = ""
    """Both for a ready-made reply. `reply_to` is empty in a game without mail."""
    terms: tuple[str, ...] = ()
    """Paragraphs on how the game is run, which come after the battle itself."""
    preview: bool = False
    """The turn has only been tried, for the referee, and nothing is due."""
    ready: bool = False
    """The side has already released the open turn, so nothing is due from it."""


@dataclass(frozen=True, slots=True)
class Document:
    headline: str
    """One short line for a subject. It names neither game nor seat."""
    text: str
    html: str
    """It shows each image as `src="cid:NAME"`."""
    images: dict[str, bytes] = field(default_factory=dict)
    attachments: dict[str, bytes] = field(default_factory=dict)

    def files(self) -> dict[str, bytes]:
        """The same as a folder, in which `report.html` finds its pictures beside it."""
        html = self.html.replace('src="cid:', 'src="')
        pages = {"report.txt": self.text.encode(), "report.html": html.encode()}
        return pages | self.images | self.attachments
