"""Timing a call inside a process that is warm already, as a notebook or a service is."""

import json
import time


def report(work, summary):
    """Print the fastest call of those that fit in a second, and `summary` of what it gave."""
    times = []
    while len(times) < 2 or sum(times) < 1:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    print(json.dumps({"seconds": min(times), "result": summary(result)}))
