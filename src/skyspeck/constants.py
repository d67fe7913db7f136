"""Shared by the parts that need torch and the commands that start without it."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
HOME = _PACKAGE if (_PACKAGE / "conf").is_dir() else _PACKAGE.parents[1]
"""Holds `conf/` and `experiments/`, in a wheel or in a checkout."""

PARTS = ("backbone", "neck", "head", "assigner", "loss")

IGNORED = -1
"""The label of a box that marks an ignored region."""
