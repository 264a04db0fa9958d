"""What a benchmark finds, and the Markdown that shows it."""

import os
import platform
import re
import subprocess
from typing import NamedTuple

SIZES = ("6 v 6, 16 x 12", "30 v 30, 33 x 31", "300 v 300, 100 x 100")


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1e3:.3g} ms"


def size(count):
    return f"{count / 1e6:.3g} MB" if count >= 999_500 else f"{count / 1e3:.3g} KB"


def percent(share):
    return f"{share:.1%} of a core"


def _verdict(met):
    return "yes" if met else "**no**"


class Ratio(NamedTuple):
    work: str
    found: float
    baseline: str
    base: float
    most: float
    unit: object = duration

    HEADINGS = ("Work", "Measured", "Baseline", "Measured", "Ratio", "At most", "Met")

    def cells(self):
        ratio = self.found / self.base
        figures = self.unit(self.found), self.baseline, self.unit(self.base)
        return self.work, *figures, f"{ratio:.2f}x", f"{self.most:g}x", _verdict(ratio <= self.most)


class Limit(NamedTuple):
    what: str
    found: float
    most: float
    unit: object = size

    HEADINGS = ("Quantity", "Measured", "At most", "Met")

    def cells(self):
        figures = self.unit(self.found), self.unit(self.most)
        return self.what, *figures, _verdict(self.found <= self.most)


class Command(NamedTuple):
    command: str
    times: list
    """For each of `SIZES`, or None."""

    HEADINGS = ("Command", *SIZES)

    def cells(self):
        return self.command, *(duration(time) if time else "" for time in self.times)


def tables(rows, command):
    parts = [f"`{command}` on {_hardware()}."]
    for kind in (Ratio, Limit, Command):
        if body := [row.cells() for row in rows if isinstance(row, kind)]:
            lines = [kind.HEADINGS, ["---"] * len(kind.HEADINGS), *body]
            parts.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
    return "\n\n".join(parts)


def _hardware():
    listing = subprocess.check_output(["lscpu"], text=True, env=os.environ | {"LC_ALL": "C"})
    model = re.search(r"Model name:\s*(.*)", listing)[1]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{os.process_cpu_count()} cores of {model} ({platform.machine()}), {memory:.0f} GiB, "
        f"{platform.freedesktop_os_release()['PRETTY_NAME']}, Python {platform.python_version()}"
    )
