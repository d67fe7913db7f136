"""Decodes the training frames before the first step, and once for all the jobs of a sweep."""

import hashlib
import mmap
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import psutil
import torch

from skyspeck.console import progress_bar
from skyspeck.data.images import read_thumbnail
from skyspeck.data.records import Frame
from skyspeck.data.store import FrameStore

CACHE_SHARE = 0.4


def cache_bytes(gigabytes: float | None) -> float:
    return CACHE_SHARE * psutil.virtual_memory().available if gigabytes is None else gigabytes * 1e9


def preload(store: FrameStore, budget_bytes: float, also_check: Sequence[Frame] = ()) -> None:
    """Cache what fits, and check the rest, so that a broken file is named before training."""
    store.cache.update(_decoded(store, budget_bytes, also_check))


def preload_shared(
    store: FrameStore, gigabytes: float | None, also_check: Sequence[Frame], shelf: Path
) -> None:
    """The same through a file in memory, which the next job finds filled.

    It holds pixels, then a digest of what they came from.
    """
    import fcntl  # not on Windows, which has no such file either

    paths = [frame.path for frame in (*store.frames, *also_check)]
    sources = ([(path, path.stat().st_mtime_ns) for path in paths], store.sizes, _order(store))
    digest = hashlib.sha256(repr((sources, gigabytes)).encode()).digest()
    with shelf.open("r+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)  # of a job's ranks, the first fills it
        file.seek(max(shelf.stat().st_size - len(digest), 0))
        if file.read() != digest:
            file.truncate(file.seek(0))
            for _, image in _decoded(store, cache_bytes(gigabytes), also_check):
                file.write(np.ascontiguousarray(image).data)
            file.write(digest)
            file.flush()
        left = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), np.uint8)
        fcntl.flock(file, fcntl.LOCK_UN)  # the map keeps the file open
    left = left[: -len(digest)]
    for index in _order(store):
        if not len(left):
            break
        width, height = store.sizes[index]
        pixels, left = np.split(left, [3 * width * height])
        store.cache[index] = pixels.reshape(height, width, 3)


def _order(store: FrameStore) -> list[int]:
    """Frames with more objects are drawn more often, and so are cached first."""
    return np.argsort([-len(labels) for labels in store.labels], kind="stable").tolist()


def _decoded(
    store: FrameStore, budget_bytes: float, also_check: Sequence[Frame]
) -> Iterator[tuple[int, np.ndarray]]:
    order = _order(store)
    fitting = int((np.cumsum([3 * np.prod(store.sizes[i]) for i in order]) <= budget_bytes).sum())
    cached = order[:fitting]
    yield from zip(cached, _in_threads(store.image, cached, "Reading"), strict=True)
    others = [*(store.frames[index] for index in order[fitting:]), *also_check]
    list(_in_threads(read_thumbnail, [frame.path for frame in others], "Checking"))


def _in_threads(work: Callable[[Any], Any], items: Sequence[Any], label: str) -> Iterator[Any]:
    pool = ThreadPoolExecutor(torch.get_num_threads())
    try:
        with progress_bar() as bar:
            yield from bar.track(pool.map(work, items), len(items), description=label)
    finally:
        pool.shutdown(cancel_futures=True)
