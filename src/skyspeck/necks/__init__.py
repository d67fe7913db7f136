"""A backbone's maps to the pyramid that the head reads."""

from skyspeck.necks.base import Neck
from skyspeck.necks.bifpn import BiFPN
from skyspeck.necks.fpn import FPN, PSFF
from skyspeck.necks.hrfpn import HRFPN
from skyspeck.necks.oafen import OAFEN
from skyspeck.necks.pafen import PAFEN
from skyspeck.necks.pan import PAN
from skyspeck.necks.spdc import SPDC
from skyspeck.necks.tapered import TaperedFPN

__all__ = ["FPN", "HRFPN", "OAFEN", "PAFEN", "PAN", "PSFF", "SPDC", "BiFPN", "Neck", "TaperedFPN"]
