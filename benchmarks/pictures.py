"""The whole map, as it heads a report."""

import time
from io import BytesIO
from statistics import median

from PIL import Image

from benchmarks.battles import LARGE, fought
from benchmarks.measuring import cpu_seconds
from benchmarks.tables import Ratio
from pbem.report.maps import overview


def snapshot(seed, _):
    ours, theirs = [], []
    for battle in fought(seed, 3, LARGE):
        for _, views in battle.replay():
            for view in views:
                began = time.process_time()
                picture = overview(view)
                data = picture.data
                ours.append(time.process_time() - began)
                same = Image.open(BytesIO(data)).convert("RGB")
                theirs.append(cpu_seconds(same.save, BytesIO(), "PNG"))
    work = f"Drawing and encoding a full map, {picture.width} pixels wide"
    yield Ratio(work, median(ours), "Pillow's RGB PNG save of it", median(theirs), 0.5)
