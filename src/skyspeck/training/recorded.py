"""The forward pass, the loss and the backward pass as one recording, for `trainer.compile`."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.func import functional_call

from skyspeck.data.batches import Batch
from skyspeck.runtime.errors import require
from skyspeck.runtime.replay import Replay, can_replay
from skyspeck.structures import Targets

type Losses = Callable[[Batch], dict[str, Tensor]]

FEWEST_SLOTS = 64


def slots_for(targets: Targets) -> int:
    """A power of two, so that a run meets few sizes."""
    return 1 << (max(len(targets.boxes), len(targets.ignored), FEWEST_SLOTS) - 1).bit_length()


def _fill(slots: Targets, targets: Targets) -> None:
    """Padding changes no loss: the assigner passes over an object that the next one repeats."""
    count, regions = len(targets.boxes), len(targets.ignored)
    rows = torch.arange(len(slots.boxes), device=slots.boxes.device).clamp_(max=count - 1)
    for name in ("boxes", "labels", "images"):
        torch.index_select(getattr(targets, name), 0, rows, out=getattr(slots, name))
    slots.ignored[regions:] = 0
    slots.ignored[:regions], slots.ignored_images[:regions] = (
        targets.ignored,
        targets.ignored_images,
    )


class _Caller(nn.Module):
    def __init__(self, owner: nn.Module, losses: Losses) -> None:
        super().__init__()
        self.owner, self.losses = owner, losses

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        return self.losses(batch)


class _WithGradients(torch.autograd.Function):
    """A loss whose gradients are known. Accumulation, clipping and DDP then work as they do."""

    @staticmethod
    def forward(context: Any, loss: Tensor, scale: Tensor, gradients: Any, *_: Tensor) -> Tensor:
        context.scale, context.gradients = scale, gradients
        return loss.clone()

    @staticmethod
    def backward(context: Any, share: Tensor) -> tuple[Tensor | None, ...]:
        return None, None, None, *torch._foreach_mul(context.gradients, share / context.scale)


class RecordedStep:
    """Records again when a batch has more objects than it has room for, or a layer is frozen.

    Args:
        owner: the module that holds the weights.
        losses: its named terms for a batch.
        fuse: pass them through `torch.compile` first.
    """

    def __init__(self, owner: nn.Module, losses: Losses, fuse: bool) -> None:
        self.caller = _Caller(owner, torch.compile(losses, dynamic=False) if fuse else losses)
        self.parts, self.named = list(owner.modules()), dict(self.caller.named_parameters())
        self._recorded_for: tuple[Any, ...] = ()

    def __call__(
        self, batch: Batch, loss_scale: Tensor | None = None
    ) -> tuple[Tensor, dict[str, Tensor]] | None:
        """The loss and its detached terms, or None for a batch that must run plainly."""
        if not len(batch.targets.boxes):
            return None
        modes = [x.training for x in self.parts], [x.requires_grad for x in self.named.values()]
        state = (batch.images.shape, modes)
        if state != self._recorded_for or slots_for(batch.targets) > len(self.batch.targets.boxes):
            self._record(batch)
            self._recorded_for = state
            return self(batch, loss_scale)
        self.batch.images.copy_(batch.images)
        _fill(self.batch.targets, batch.targets)
        if loss_scale is not None:  # without it, fp16's gradients would underflow
            self.scale.copy_(loss_scale)
        total, values, gradients = self.replay()
        loss = _WithGradients.apply(total, self.scale, gradients, *self.weights)
        return loss, dict(zip(self.names, values.clone(), strict=True))

    def _record(self, batch: Batch) -> None:
        vars(self).pop("replay", None)  # frees its memory for the next
        device, slots = batch.images.device, slots_for(batch.targets)
        empty = (x.new_zeros(slots, *x.shape[1:]) for x in vars(batch.targets).values())
        self.batch = Batch(batch.images.clone(), Targets(*empty))
        self.scale = torch.ones((), device=device)
        _fill(self.batch.targets, batch.targets)
        # The trial runs must leave the norms' statistics as they are.
        buffers = [(each, each.clone()) for each in self.caller.buffers()]
        possible = can_replay(self._work, device)
        for buffer, saved in buffers:
            buffer.copy_(saved)
        require(
            possible,
            "This model reads values back from the GPU during a step, so the step cannot be "
            "recorded. Pass trainer.compile=false.",
        )
        self.replay = Replay(self._work, device)

    def _work(self) -> tuple[Tensor, Tensor, list[Tensor]]:
        # Stand-ins, since the weights' own autograd nodes belong to a stream that is not recorded.
        leaves = {k: x.detach().requires_grad_() for k, x in self.named.items() if x.requires_grad}
        kind = self.scale.device.type
        with torch.autocast(kind, enabled=torch.is_autocast_enabled(kind), cache_enabled=False):
            terms = functional_call(self.caller, leaves, (self.batch,))
        with torch.autocast(kind, enabled=False):
            values = torch.stack(list(terms.values()))
            total = values.sum()
            found = torch.autograd.grad(total * self.scale, [*leaves.values()], allow_unused=True)
        used = {k: x for k, x in zip(leaves, found, strict=True) if x is not None}
        self.names, self.weights = list(terms), [self.named[name] for name in used]
        # Laid out as their weights are, or autograd would copy each one at every step.
        gradients = [
            x if x.stride() == weight.stride() else torch.empty_like(weight).copy_(x)
            for x, weight in zip(used.values(), self.weights, strict=True)
        ]
        return total.detach(), values.detach(), gradients
