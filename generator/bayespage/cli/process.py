"""What the command may do to its own process, and a library may not."""

import ctypes
import gc
import os
import sys

_TRIM_THRESHOLD, _TOP_PAD, _MMAP_THRESHOLD = -1, -2, -3  # From glibc's malloc.h.


class _WithoutPandas:
    """pyarrow imports pandas wherever it is installed, which would double the time of a small build."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def tune() -> None:
    sys.meta_path.insert(0, _WithoutPandas())
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads spin at start-up, and nothing here needs them.
    gc.set_threshold(200_000, 20, 100)
    # To give each batch's memory back to the system and ask for it again is up to a tenth of a build.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        for parameter, size in (_TRIM_THRESHOLD, 2**27), (_TOP_PAD, 2**22), (_MMAP_THRESHOLD, 2**25):
            mallopt(parameter, size)
