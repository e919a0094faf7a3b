"""The build of one model: read, check, compile and render it, and stage its files."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from ..api import list_input_patterns, spec_at
from ..errors import InputError, Place
from ..pipeline import Build, build_spec
from ..progress import Progress
from ..read.sources import reads_database
from ..render import make_index_entry
from ..spec import Spec
from .folder import stage_site_file
from .manifest import hash_pieces
from .model_build import InputFiles, ModelBuild


def compile_model(
    path: Path, keys: Mapping[str, object], strict: bool, site: Path | None, progress: Progress
) -> ModelBuild:
    """Build one model, and stage its files if there is a site. Bad input is recorded in the result, not raised."""
    build = ModelBuild(InputFiles(path), InputFiles(path).stamp())
    try:
        spec = spec_at(path, **keys)
        build = _add_inputs(build, spec)
        result = build_spec(spec, progress)
        build = _add_fit(build, result)
        if strict and build.notices:
            raise InputError("under --strict, a notice is a failure", Place(str(path)))
        build = replace(build, assessment=result.publication.report, advice=result.advice)
        return _add_files(build, result, site)
    except InputError as error:
        return replace(build, errors=error.problems)


def _add_inputs(build: ModelBuild, spec: Spec) -> ModelBuild:
    """Return the build with the input files that its spec names, and their stamp.

    If the spec was saved again while it was read, the stamp is None, so that the model counts as changed.
    """
    inputs = InputFiles(build.path, list_input_patterns(spec))
    stamp = inputs.stamp()
    is_steady = build.inputs.stamp() == build.stamp
    return replace(build, inputs=inputs, stamp=stamp if is_steady else None)


def _add_fit(build: ModelBuild, result: Build) -> ModelBuild:
    """Return the build with what the author is to be told of the model."""
    fit = result.fit
    outcomes = [str(name) for name in fit.model.outcomes]
    return replace(build, summary=fit.summary, notices=fit.notices, outcomes=outcomes)


def _add_files(build: ModelBuild, result: Build, site: Path | None) -> ModelBuild:
    """Stage the files if there is a site. Return the build with their hashes and its entry for the index."""
    hashes = {}
    for name, texts in result.files.items():
        pieces = (text.encode(errors="replace") for text in texts)
        hashes[name] = stage_site_file(site, name, pieces) if site else hash_pieces(pieces)
    return replace(
        build,
        digest=_hash_inputs(build, result.publication.spec) if site else None,
        entry=make_index_entry(result.publication),
        hashes=hashes,
        is_new=True,
    )


def _hash_inputs(build: ModelBuild, spec: Spec) -> bytes | None:
    """Return the hash by which a build can be used again, or None if it read a database or an input has changed."""
    if reads_database(spec):
        return None
    digest = build.inputs.hash()
    return digest if build.inputs.stamp() == build.stamp else None
