"""Learns a network's arrows from encoded rows."""

from .learn import learn_parents, starts_from_sketch
from .request import Parents, Rows, Search

__all__ = ["Parents", "Rows", "Search", "learn_parents", "starts_from_sketch"]
