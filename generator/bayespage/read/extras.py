"""The libraries that only some sources need. Each comes with an extra of this package."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import InputError, Place


@contextmanager
def require_extra(extra: str, at: Place) -> Iterator[None]:
    """Turn a failed import within the block into an error that says how to install the extra."""
    try:
        yield
    except ImportError as error:
        raise InputError(f"reading this needs the extra `{extra}`: {error}", at, explain_install(extra)) from None


def explain_install(extra: str) -> str:
    """Return the advice on how to install an extra."""
    return f'in the folder that bayespage was installed from, run `pip install ".[{extra}]"`'
