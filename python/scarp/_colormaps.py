"""Matplotlib's colormaps as ramps."""
import sys
from typing import Any

import numpy as np

MAX_STOPS = 256  # As a ramp takes.
MAX_STEPS = 64  # A colormap with no more colours than this shows them as bands.

# A colormap does not say whether it diverges, and scarp goes by a pale middle. These are those that it would mistake.
DIVERGES = {**dict.fromkeys("berlin managua vanimo icefire".split(), True),
            **dict.fromkeys("""turbo jet rainbow gist_rainbow nipy_spectral hsv twilight_shifted flag prism brg Accent
                            Dark2 Paired Pastel1 Pastel2 Set1 Set2 Set3 tab10 tab20 tab20b tab20c""".split(), False)}


def is_colormap(given: object) -> bool:
    colors = sys.modules.get("matplotlib.colors")  # Whoever holds one has imported it.
    return colors is not None and isinstance(given, colors.Colormap)


def ramp_of(colormap: Any) -> dict[str, Any]:
    shares = [-1, *np.linspace(0, 1, np.clip(colormap.N, 2, MAX_STOPS)), 2]
    levels = np.rint(colormap(shares)[:, :3] * 255).astype(np.uint8)
    below, *colours, above = ("#" + colour.tobytes().hex() for colour in levels)
    return {"colours": colours, "stepped": bool(colormap.N <= MAX_STEPS), "below": below, "above": above,
            "diverging": DIVERGES.get(str(colormap.name).removesuffix("_r").rpartition(".")[2])}
