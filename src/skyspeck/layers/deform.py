"""Modulated deformable convolution (DCNv2) from standard operators."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from skyspeck.layers.conv import ConvBlock

TAPS = 9


class DeformableBlock(nn.Module):
    """A 3 x 3 whose taps move and fade: one `grid_sample` over all nine, then a 1 x 1.

    Unlike torchvision's operator, this runs under bf16 autocast and its FLOPs can be counted.
    """

    taps: Tensor

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.steer = nn.Conv2d(channels, 3 * TAPS, 3, padding=1)  # x, y and mask of each tap
        for parameter in self.steer.parameters():
            nn.init.zeros_(parameter)
        self.mix = ConvBlock(channels * TAPS, channels)
        steps = torch.arange(-1.0, 2.0)
        self.register_buffer("taps", torch.cartesian_prod(steps, steps).flip(1), persistent=False)

    def sample(self, x: Tensor) -> Tensor:
        """(B, C, H, W) to (B, C * 9, H, W), with a channel's taps side by side."""
        rows, columns = x.shape[-2:]
        # Positions need float32: bf16 cannot tell neighbouring columns of a wide map apart.
        steering = self.steer(x).float().unflatten(1, (3, TAPS))
        tap_x, tap_y = self.taps.T[..., None, None] + 0.5
        at_x = steering[:, 0] + tap_x + torch.arange(columns, device=x.device)
        at_y = steering[:, 1] + tap_y + torch.arange(rows, device=x.device)[:, None]
        grid = torch.stack([at_x * (2 / columns) - 1, at_y * (2 / rows) - 1], dim=-1)
        values = F.grid_sample(x.float(), grid.flatten(1, 2), align_corners=False)
        masked = values.unflatten(2, (TAPS, rows)) * steering[:, 2:].sigmoid()
        return masked.flatten(1, 2).to(x.dtype, memory_format=torch.channels_last)

    def forward(self, x: Tensor) -> Tensor:
        return self.mix(self.sample(x))
