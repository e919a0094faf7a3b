"""Local pictures, as data URLs."""

import re
from base64 import b64encode
from pathlib import Path

from ..errors import InputError, Place

_MOST_BYTES = 5_000_000
_SIGNATURES = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF....WEBP",
    "avif": rb"....ftypavi[fs]",
    "svg+xml": rb"(?:\xef\xbb\xbf)?\s*(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE svg[^>\[]*(?:\[.*?\])?\s*>)\s*)*+<svg[\s>]",
}


def is_remote(address: str) -> bool:
    """Say whether an address is a URL. A Windows drive letter is not a scheme."""
    return bool(re.match(r"(?i)\s*([a-z][a-z\d+.-]+:|//)", address))


def inline_picture(folder: Path, address: str, at: Place | None) -> str:
    """Return a picture as a data URL. Errors are placed `at` the line that names it.

    A file counts as a picture only by its content, so that a spec cannot publish some other file.
    """
    if is_remote(address):
        raise InputError(f"`{address}` is not a local picture", at, "save it beside the spec and give its path")
    path = folder / address
    try:
        if not path.is_file():
            raise InputError(f"there is no picture `{address}`", at, "give its path from the spec's folder")
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"the picture `{address}` cannot be read: {error.strerror}", at) from error
    kind = _detect_format(content)
    if kind is None:
        raise InputError(f"`{address}` is not a picture", at, "use a PNG, JPEG, GIF, WebP, AVIF or SVG file")
    if len(content) > _MOST_BYTES:
        raise InputError(f"the picture `{address}` is past the limit of 5 MB", at, "save a smaller copy")
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


def _detect_format(content: bytes) -> str | None:
    """Return the picture's media subtype, such as `png`, from its first bytes."""
    for subtype, signature in _SIGNATURES.items():
        if re.match(signature, content[:4096], re.DOTALL):
            return subtype
    return None
