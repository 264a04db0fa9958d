"""From a page to the document that is sent."""

from pbem.report.document import Document
from pbem.report.page.blocks import Figure, Page
from pbem.report.page.html import as_html
from pbem.report.page.text import as_text


def bind(page: Page, attachments: dict[str, bytes] | None = None) -> Document:
    pictures = [block.picture for block in page.blocks if isinstance(block, Figure)]
    images = {picture.name: picture.data for picture in pictures}
    return Document(page.headline, as_text(page), as_html(page), images, attachments or {})
