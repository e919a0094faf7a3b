"""agrum_draw.py NETWORK [SVG]: reads a network and infers its marginals, and draws them if a picture is named."""

import sys
from pathlib import Path

from agrum_marginals import Engine

engine = Engine(sys.argv[1])
if len(sys.argv) > 2:
    from pyagrum.lib.image import dot_as_svg_string, prepareShowInference

    drawing = prepareShowInference(engine.network, engine=engine.engine)
    Path(sys.argv[2]).write_text(dot_as_svg_string(drawing, size="12"), encoding="utf-8")
else:
    engine.marginals({})
