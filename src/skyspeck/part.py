"""What every interchangeable part can be asked."""

from torch import Tensor, nn


class Part(nn.Module):
    input_size: int | None = None
    """The side of the only square input that the part accepts; None where any size will do."""

    def fit(self, object_sizes: Tensor) -> None:
        """Adapt to the (N, 2) widths and heights of the training boxes, at training scale."""

    def unused(self) -> list[str]:
        """A sentence for each chosen mechanism that has no effect in this combination."""
        return []
