"""Results as Arrow columns, and as a frame of the caller's own library."""

import sys
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Flags, Floats
from ..cells.arrow import to_arrow, to_string_array
from ..errors import InputError, Problem
from ..model import VIEWS, Model, Results
from ..model.guidance import Guidance
from ..read.sources import Source
from .cases import predict_batches


class ResultParts(NamedTuple):
    """Which columns of results are wanted."""

    views: list[str]
    unusual: bool


def predict_frame(model: Model, frame: object, parts: ResultParts, notices: list[Problem]) -> object:
    """Return a result for each row: as a pandas or polars frame or a dict if `frame` is one, and else as Arrow."""
    batches = predict_batches(model, Source("the frame", frame=frame), notices, [], "marginals" in parts.views)
    all_results = [batch.results for batch in batches] or [model.evaluate({}, 0)]
    table = pa.concat_tables(pa.table(make_result_columns(results, parts)) for results in all_results)
    # A library that the caller has not imported cannot have made the frame.
    pandas = sys.modules.get("pandas")
    polars = sys.modules.get("polars")
    if pandas and isinstance(frame, pandas.DataFrame):
        return table.to_pandas().set_axis(frame.index)
    if polars and isinstance(frame, polars.DataFrame):
        return polars.from_arrow(table)
    return table.to_pydict() if isinstance(frame, Mapping) else table


def choose_views(model: Model, view: str) -> list[str]:
    """Return the views to show, for the name of one or `all`. A network with no outcome has only its marginals."""
    offered = list(VIEWS) if model.outcomes else []
    if model.scored:
        offered.append("scores")
    if model.network:
        offered.append("marginals")
    if view == "all" or (view == "adjusted" and not model.outcomes):
        return offered
    if view not in offered:
        raise InputError(f"this model has no view `{view}`", hint=f"it has {', '.join(offered)}")
    return [view]


def make_result_columns(results: Results, parts: ResultParts) -> dict[str, pa.Array]:
    """Return the columns `decision`, each view's numbers, any groups and guidance, `ignored`, and perhaps `unusual`.

    The cells of a case with no result are null.
    """
    columns = {}
    is_undecided = results.decision < 0
    if results.outcomes:
        decisions = _set_nulls(to_arrow(results.decision.astype(np.int32)), is_undecided)
        columns["decision"] = pa.DictionaryArray.from_arrays(decisions, to_string_array(results.outcomes))
    for view in parts.views:
        if view == "marginals":
            for node, (states, table) in (results.marginals or {}).items():
                is_impossible = table.sum(axis=1) == 0
                columns |= _split_columns(table, [f"{node}={state}" for state in states], is_impossible)
        else:
            names = [f"{view}_{outcome}" for outcome in results.outcomes]
            columns |= _split_columns(getattr(results, view), names, is_undecided)
    if results.groups.names:
        names = [f"group_{name}" for name in results.groups.names]
        columns |= _split_columns(results.group_totals, names, is_undecided)
    if results.guidance:
        columns |= _make_guidance_columns(results.guidance, results, is_undecided)
    columns["ignored"] = _join_names(results.ignored, len(results))
    if parts.unusual:
        columns["unusual"] = _join_names(results.unusual, len(results))
    return columns


def _make_guidance_columns(guidance: Guidance, results: Results, is_undecided: Flags) -> dict[str, pa.Array]:
    """Return those of `interval_low`, `interval_high`, `action` and `alerts` that the model has."""
    columns: dict[str, pa.Array] = {}
    posterior = results.posterior
    if guidance.variances is not None:
        columns |= _split_columns(guidance.find_interval(posterior), ["interval_low", "interval_high"], is_undecided)
    if guidance.bands:
        actions = guidance.list_actions(posterior, results.is_unusual)
        columns["action"] = to_string_array([action or "" for action in actions])
    if guidance.alerts:
        columns["alerts"] = to_string_array(["; ".join(alerts) for alerts in guidance.list_alerts()])
    return columns


def _split_columns(table: Floats, names: list[str], is_null: Flags) -> dict[str, pa.Array]:
    """Turn a table of shape (cases, names) into a column for each name."""
    return {name: _set_nulls(to_arrow(column), is_null) for name, column in zip(names, table.T, strict=True)}


def _set_nulls(array: pa.Array, is_null: Flags) -> pa.Array:
    """Return the array with a null wherever `is_null` is true."""
    if not is_null.any():
        return array
    return pc.if_else(to_arrow(is_null), pa.nulls(len(array), array.type), array)


def _join_names(flags_by_name: Mapping[str, Flags], cases: int) -> pa.Array:
    """Return, for each case, the names that are flagged in it, joined by semicolons.

    The column is coded, so each combination of names is written once.
    """
    codes = np.zeros(cases, dtype=np.int32)
    texts = [""]
    for name, flags in flags_by_name.items():
        old_codes, new_codes = np.unique(codes[flags], return_inverse=True)
        codes[flags] = new_codes + len(texts)
        texts += [f"{texts[code]}; {name}" if code else name for code in old_codes.tolist()]
    return pa.DictionaryArray.from_arrays(to_arrow(codes), to_string_array(texts))
