"""The folder that an archive is written to."""

import re
import shutil
from hashlib import sha256
from pathlib import Path

from pbem.model.faults import refusal

PAGES = "pages"
_MARK = ".pbem-archive"
_PLAIN = re.compile(r"[a-z0-9][a-z0-9._-]{0,63}(?<!\.)")


def file_name(name: str) -> str:
    """Safe in a path and in a link, and different for different names."""
    if _PLAIN.fullmatch(name):
        return name
    stem = "-".join(re.findall("[a-z0-9]+", name.lower()))[:40]
    return f"{stem or 'file'}-{sha256(name.encode()).hexdigest()[:8]}"


class Site:
    """`index.html`, with all else under `pages`."""

    def __init__(self, out: Path) -> None:
        """Clears an earlier archive away: what it left might be another seat's secrets."""
        self.index, self._pages = out / "index.html", out / PAGES
        self._assets: set[str] = set()
        if (self._pages / _MARK).exists():
            shutil.rmtree(self._pages)
        elif taken := [path for path in (self.index, self._pages) if path.exists()]:
            cause = f"{taken[0]} is already there, and is not part of an archive."
            raise refusal(cause, "Choose another folder.")
        self.write(_MARK, b"")

    def write(self, path: str, data: bytes) -> str:
        file = self._pages / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
        return path

    def asset(self, name: str, data: bytes) -> str:
        """Writes what many pages share, once. Gives its address from a game's folder."""
        path = f"_shared/{sha256(data).hexdigest()[:12]}-{name}"
        if path not in self._assets:
            self._assets.add(self.write(path, data))
        return f"../{path}"
