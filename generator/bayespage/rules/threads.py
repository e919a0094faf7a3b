"""Work on a second core. Arrow and numpy let go of the interpreter while they run."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def mapped_ahead(work: Callable[[Item], Result], items: Iterable[Item], ahead: int) -> Iterator[tuple[Result, bool]]:
    """Each result in order, and whether it is the last. Only `ahead` items wait at a time, so memory stays level."""
    first = deque(islice(items := iter(items), 2))
    if len(first) == 1:  # Starting a thread would be much of a small job.
        yield work(first.pop()), True
        return
    with ThreadPoolExecutor(2) as pool:
        waiting = deque(pool.submit(work, first.popleft()) for _ in range(len(first)))
        started = (pool.submit(work, item) for item in items)
        waiting.extend(islice(started, ahead - 2))
        while waiting:
            result = waiting.popleft().result()
            waiting.extend(islice(started, 1))
            yield result, not waiting
