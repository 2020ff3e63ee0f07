"""The bridge to a controller that has no protocol of its own."""

import pytest

from motion_gen.bridge.direct import DirectBridge
from motion_gen.core.errors import Refused


def test_damp_is_reported_as_not_done():
    with pytest.raises(Refused, match="not done"):
        DirectBridge().damp(0.0)
