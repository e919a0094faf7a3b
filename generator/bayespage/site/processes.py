"""Many models, shared among forked processes."""

import ctypes
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from multiprocessing import get_context
from pathlib import Path

from ..errors import InputError
from .model_build import ModelBuild

_MOST_PROCESSES = 4
_SET_PARENT_DEATH_SIGNAL = 1  # From Linux's prctl.h.


def map_in_processes(compile_model: Callable[[Path], ModelBuild], paths: Sequence[Path]) -> Iterator[ModelBuild]:
    """Yield the build of each path, in order."""
    processes = min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)
    pool = futures.ProcessPoolExecutor(processes, get_context("fork"), initializer=_stop_with_parent)
    try:
        yield from pool.map(compile_model, paths, chunksize=4)
    except futures.BrokenExecutor:
        raise InputError("a process of this build was stopped", hint="there may be too little memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _stop_with_parent() -> None:
    """Make this worker ignore Ctrl-C and die with its parent. If it lived on, it would go on staging files."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
