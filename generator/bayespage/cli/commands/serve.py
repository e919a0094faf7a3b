"""`bayespage serve`: build a site, serve it on this machine, and build it again on every change."""

import threading
import time
from argparse import Namespace
from contextlib import suppress
from functools import partial

from ...site.server import LiveServer
from ...site.watcher import Watcher
from ..console import Console
from ..reports import report_build
from .build import make_builder


def run(options: Namespace, console: Console) -> None:
    """Serve the site, and build it again whenever an input changes, until Ctrl-C."""
    watcher = Watcher(make_builder(options, console, options.output), partial(report_build, console))
    with LiveServer(options.output, options.port) as server, suppress(KeyboardInterrupt):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        while True:
            started = time.monotonic()
            if watcher.refresh():
                server.announce(watcher.errors)
                console.show_problems("error", watcher.site_errors)
                console.say(f"serving {server.url} (Ctrl-C stops)", heading=True)
            else:
                # A site with many inputs is polled less often, so that polling stays a small share of the time.
                pause = 5 * (time.monotonic() - started)
                time.sleep(min(max(pause, 0.02), 1))
    console.failed = False  # Errors on the way are no failure of the command.
