"""Work that a GPU repeats with one call, where Python would hand it a thousand small kernels."""

import warnings
from collections.abc import Callable

import torch


class Replay[T]:
    """A CUDA graph of `work`, which must have run once. Other devices simply call it again.

    The graph reads and writes the tensors that it was recorded with, so fill its inputs in place,
    and copy its result before the next call.
    """

    def __init__(self, work: Callable[[], T], device: torch.device) -> None:
        self.work, self.graph = work, torch.cuda.CUDAGraph() if device.type == "cuda" else None
        if self.graph is not None:
            # The loader's thread may pin memory meanwhile, which the default mode forbids.
            with (
                torch.cuda.device(device),
                torch.cuda.graph(self.graph, None, torch.cuda.Stream(), "thread_local"),
            ):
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
    try:
        with warnings.catch_warnings(action="ignore"):  # that the mode is a prototype
            torch.cuda.set_sync_debug_mode("error")
        work()
    except RuntimeError as error:
        if "synchronizing" not in str(error):
            raise
        return False
    finally:
        torch.cuda.set_sync_debug_mode(mode)
    return True
