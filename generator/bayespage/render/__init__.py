"""A model and its report, as the text of each file. No file is read but templates and images."""

from .fallback import render_fallback
from .files import render_files, render_page, render_widget, stream_files
from .index import IndexEntry, make_index_entry, render_index
from .presentation import check_presentation, list_page_inputs
from .publication import Publication

__all__ = [
    "IndexEntry",
    "Publication",
    "check_presentation",
    "list_page_inputs",
    "make_index_entry",
    "render_fallback",
    "render_files",
    "render_index",
    "render_page",
    "render_widget",
    "stream_files",
]
