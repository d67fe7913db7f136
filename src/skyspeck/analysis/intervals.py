"""Whether a difference in AP is more than the luck of the seeds and of the validation frames."""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

CONFIDENCE = 0.95


class Repeats(NamedTuple):
    """One configuration's runs."""

    scores: np.ndarray  # (seeds,)
    resampled: np.ndarray  # (seeds, resamples)


class Difference(NamedTuple):
    gain: float
    low: float
    high: float

    @property
    def verdict(self) -> str:
        return "better" if self.low > 0 else "worse" if self.high < 0 else "cannot tell"


def difference(new: Repeats, baseline: Repeats, groups: int) -> Difference:
    """A t interval on the sum of two variances: over seeds, and over resampled groups of frames.

    Each of the two also holds the noise of one seed on one frame, so that is taken out once.
    """
    gain = float(new.scores.mean() - baseline.scores.mean())
    usable = np.isfinite(new.resampled).all(0) & np.isfinite(baseline.resampled).all(0)
    if groups < 2 or usable.sum() < 2:
        return Difference(gain, -np.inf, np.inf)
    sides = [Repeats(side.scores, side.resampled[:, usable]) for side in (new, baseline)]
    unbiased = groups / (groups - 1)
    by_frames = unbiased * (sides[0].resampled.mean(0) - sides[1].resampled.mean(0)).var()

    by_seeds, twice, doubt = 0.0, 0.0, 0.0
    for scores, resampled in (side for side in sides if len(side.scores) > 1):
        own = scores.var(ddof=1) / len(scores)
        centred = resampled - resampled.mean(1, keepdims=True)
        by_seeds += own
        twice += unbiased * centred.var(0, ddof=1).mean() / len(scores)
        doubt += own**2 / (len(scores) - 1)
    variance = by_frames + max(by_seeds - twice, 0)
    if variance <= 0:
        return Difference(gain, gain, gain) if gain == 0 else Difference(gain, -np.inf, np.inf)
    # Satterthwaite's degrees of freedom: few seeds, or few groups, widen the interval.
    share = max(by_seeds - twice, 0) / by_seeds if by_seeds else 0
    freedom = variance**2 / (share**2 * doubt + by_frames**2 / (groups - 1))
    margin = float(stdtrit(freedom, (1 + CONFIDENCE) / 2) * np.sqrt(variance))
    return Difference(gain, gain - margin, gain + margin)
