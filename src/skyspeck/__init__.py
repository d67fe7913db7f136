"""Find small objects in drone imagery."""

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from skyspeck.inference.model import load as load

__version__ = "0.1.0"

# These libraries call home unless they are told otherwise before their import.
os.environ.setdefault("NO_ALBUMENTATIONS_UPDATE", "1")
os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("OPENVINO_TELEMETRY_OPTOUT", "1")


def __getattr__(name: str) -> Any:
    """`load` brings PyTorch with it, which `skyspeck --help` should not wait for."""
    if name != "load":
        raise AttributeError(f"module 'skyspeck' has no attribute '{name}'")
    from skyspeck.inference.model import load

    return load
