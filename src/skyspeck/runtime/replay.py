"""Work that a GPU repeats with one call, where Python would hand it a thousand small kernels."""

import warnings
from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import nn

STOCK_PACKAGES = ("skyspeck", "torch", "timm", "lightning")


class Replay[T]:
    """A CUDA graph of `work`, which must have run once. Other devices simply call it again.

    The graph reads and writes the tensors that it was recorded with, so fill its inputs in place,
    and copy its result before the next call, of this graph or of one that shares its memory.
    """

    def __init__(
        self, work: Callable[[], T], device: torch.device, sharing: Replay[Any] | None = None
    ) -> None:
        self.work, self.graph = work, torch.cuda.CUDAGraph() if device.type == "cuda" else None
        if self.graph is not None:
            pool = sharing.graph.pool() if sharing and sharing.graph else None
            with torch.cuda.device(device):
                # Memory is reused only within one stream.
                self.stream: torch.cuda.Stream = sharing.stream if sharing else torch.cuda.Stream()
                # The loader's thread may pin memory meanwhile, which the default mode forbids.
                with torch.cuda.graph(self.graph, pool, self.stream, "thread_local"):
                    self.result = work()

    def __call__(self) -> T:
        if self.graph is None:
            return self.work()
        self.graph.replay()
        return self.result


def can_replay(work: Callable[[], object], device: torch.device) -> bool:
    """Runs it twice. A graph cannot hold work that waits for a value from the GPU."""
    work()  # the first run may wait, as it chooses its kernels
    if device.type != "cuda":
        return True
    mode = torch.cuda.get_sync_debug_mode()
    with warnings.catch_warnings(record=True, action="always") as caught:
        torch.cuda.set_sync_debug_mode("warn")  # "error" would raise in the user's other threads
        try:
            work()
        finally:
            torch.cuda.set_sync_debug_mode(mode)
    return not any("called a synchronizing" in str(each.message) for each in caught)


def are_stock(things: Iterable[object]) -> bool:
    """A replay runs no Python, so it is only safe unasked where none is the user's."""
    return all(type(each).__module__.partition(".")[0] in STOCK_PACKAGES for each in things)


def have_hooks(parts: Iterable[nn.Module]) -> bool:
    return any(x._forward_hooks or x._forward_pre_hooks or x._backward_hooks for x in parts)
