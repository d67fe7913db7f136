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
        """(B, C, H, W) to (B, 9 * C, H, W), tap after tap."""
        batch, _, rows, columns = x.shape
        # Positions need float32: bf16 cannot tell neighbouring columns of a wide map apart.
        shift_x, shift_y, mask = self.steer(x).float().permute(0, 2, 3, 1).chunk(3, dim=-1)
        tap_x, tap_y = self.taps.T + 0.5
        at_x = shift_x + tap_x + torch.arange(columns, device=x.device)[:, None]
        at_y = shift_y + tap_y + torch.arange(rows, device=x.device)[:, None, None]
        grid = torch.stack([at_x * (2 / columns) - 1, at_y * (2 / rows) - 1], dim=-1)
        values = F.grid_sample(x.float(), grid.flatten(1, 2), align_corners=False)
        values = values.to(x.dtype).permute(0, 2, 3, 1).contiguous()  # (B, H * W, 9, C)
        masked = values * mask.sigmoid().to(x.dtype).flatten(1, 2)[..., None]
        return masked.reshape(batch, rows, columns, -1).permute(0, 3, 1, 2)

    def forward(self, x: Tensor) -> Tensor:
        return self.mix(self.sample(x))
