"""Load, fit, predict and render. The command is a thin layer over this."""

from .classifier import Classifier
from .loading import fit, list_input_files, list_input_patterns, load, loads, make_classifier, spec_at
from .saving import save_counts

__all__ = [
    "Classifier",
    "fit",
    "list_input_files",
    "list_input_patterns",
    "load",
    "loads",
    "make_classifier",
    "save_counts",
    "spec_at",
]
