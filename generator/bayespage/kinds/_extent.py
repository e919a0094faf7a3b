"""The range of a predictor's training values, as a page may show it."""

import math

Extent = tuple[float, float]


def rounded_out(low: float, high: float) -> Extent | None:
    """Rounded outwards, so that it repeats nobody's own value."""
    if not 0 < (high - low) / 4 < math.inf:
        return None
    digits = -math.floor(math.log10((high - low) / 4))
    step = 10.0**-digits
    return round(math.floor(low / step + 1e-9) * step, digits), round(math.ceil(high / step - 1e-9) * step, digits)


def around(extent: Extent, low: float, high: float) -> Extent:
    """The extent, widened to these. It stays at 0 or above if it was, as ages do."""
    return max(min(low, extent[0]), 0 if extent[0] >= 0 else -math.inf), max(high, extent[1])
