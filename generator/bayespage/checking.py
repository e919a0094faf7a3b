"""Reports all of a spec's errors in one run, whichever stage meets the first of them."""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager

from .errors import Errors, InputError, sort_by_line
from .learn.priors import read_weights
from .learn.rules import add_rules
from .read.sources import find_paths
from .spec import Spec, SpecError


@contextmanager
def all_errors(spec: Spec | None = None) -> Iterator[None]:
    """If the block fails, raise its errors together with those of every check that needs no rows.

    The block either reads a spec, or fits the model of `spec`. While all goes well, this does nothing.
    """
    errors = Errors()
    try:
        yield
    except SpecError as error:
        errors.extend(error.problems)
        if error.good_keys is not None:
            _check_keys(error.good_keys, errors)
            if error.can_fit:
                _check_stated_model(error.good_keys, errors)
    except InputError as error:
        errors.extend(error.problems)
        if spec is not None:
            _check_keys(spec, errors)
    if errors.problems:
        raise InputError(sort_by_line(errors.problems))


def _check_keys(spec: Spec, errors: Errors) -> None:
    """Add the errors of the spec's files, its priors and costs, and its page."""
    from .render import check_presentation

    for pattern in spec.file_patterns():
        with errors.catch():
            find_paths(pattern, spec.folder)
    with errors.catch():
        read_weights(spec, list(spec.outcomes) if spec.outcomes and len(spec.outcomes) > 1 else None)
    with errors.catch():
        check_presentation(spec)


def _check_stated_model(spec: Spec, errors: Errors) -> None:
    """Build a model whose numbers the spec states, only to add its errors."""
    is_stated = bool(getattr(spec, spec.source.key))  # Every entry may have been left out as faulty.
    if spec.source.learner is not None and is_stated:
        with errors.catch():
            learned = pkgutil.resolve_name(spec.source.learner)(spec)
            add_rules(spec, learned.model)
