"""Find small objects in drone imagery."""

import os

__version__ = "0.1.0"

# These libraries call home unless they are told otherwise before their import.
os.environ.setdefault("NO_ALBUMENTATIONS_UPDATE", "1")
os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
