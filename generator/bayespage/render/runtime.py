"""The modules of templates/runtime/ that evaluate a model."""

from typing import NamedTuple

from ..model import Model

COUNTED_MODULE = "runtime/counted.js"


class Runtime(NamedTuple):
    """The JavaScript that evaluates one model."""

    modules: tuple[str, ...]
    engine: str  # An expression for the function that makes its engine.
    kinds: str  # An object literal of the functions that make its scorers.

    @property
    def script_modules(self) -> tuple[str, ...]:
        """The modules of NAME.js."""
        return (*self.modules, "runtime/interpreter.js")


def choose_runtime(model: Model) -> Runtime:
    """Return the engine and the kinds that a model needs. runtime/kinds/KIND.js exports `KINDScorer`."""
    scored = list(model.predictors)
    if model.calibration:  # Its engine scores the numbers that have knots.
        pairs = zip(scored, model.calibration.tables, strict=True)
        scored = [predictor for predictor, table in pairs if table is None or table.knots is None]
    kinds = sorted({predictor.kind for predictor in scored})
    scorers = ", ".join(f"{kind}: {kind}Scorer" for kind in kinds)
    modules = [f"runtime/kinds/{kind}.js" for kind in kinds]
    module, engine = _choose_engine(model)
    modules.append(module)
    if model.groups.names:
        modules.append("runtime/groups.js")
        engine = f"withGroups({engine})"
    if model.rules:
        modules.append("runtime/rules.js")
        engine = f"withRules({engine})"
    if model.has_limits:
        modules.append("runtime/unusual.js")
        engine = f"withLimits({engine})"
    return Runtime(tuple(modules), engine, f"{{ {scorers} }}")


def _choose_engine(model: Model) -> tuple[str, str]:
    """Return the module that combines a model's answers, and the function in it that makes the engine."""
    if model.network:
        return "runtime/network.js", "bayesianNetwork"
    if model.calibration:
        return "runtime/calibrated.js", "calibratedBayes"
    return "runtime/naive.js", "naiveBayes"
