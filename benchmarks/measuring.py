"""Clocks and gauges."""

import os
import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from pkgutil import resolve_name
from statistics import median


def run(benchmark, seed):
    with tempfile.TemporaryDirectory() as folder:
        return list(resolve_name(f"benchmarks.{benchmark}")(seed, Path(folder)))


def apart(function, *arguments):
    """Call it in a new process, so that it neither finds nor leaves anything in a cache."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def seconds(function, *arguments, clock=time.perf_counter):
    began = clock()
    function(*arguments)
    return clock() - began


def cpu_seconds(function, *arguments):
    """For work that never waits, which a busy machine then hardly disturbs."""
    return seconds(function, *arguments, clock=time.process_time)


def medians(*series):
    """Of lazy series of timings, drawn on by turns so that all meet the same noise."""
    return [median(column) for column in zip(*zip(*series, strict=False), strict=True)]


def peak_bytes(pid="self"):
    """The most memory that a process has had resident."""
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def share_of_a_core(pid, duration):
    def used():
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    return seconds(time.sleep, duration, clock=used) / duration
