"""The last step of a fit: the spec's rules, and the questions that only they need, are added to its model."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

import numpy as np

from ..cells.spelling import Matcher
from ..errors import Errors, InputError
from ..kinds import Predictor
from ..kinds.bernoulli import Bernoulli
from ..kinds.categorical import Categorical
from ..kinds.measurement import Measurement
from ..model import Model
from ..model.calibration import Calibration
from ..model.conditions import Condition
from ..model.evidence import Overlaps
from ..model.guidance import Band
from ..model.rules import Rules, Trigger
from ..spec import Spec
from ..spec.names import match_entries
from ..spec.predictors import Options
from ..spec.rules import Conditions
from ..spec.values import place
from .conditions import read_condition


def add_rules(spec: Spec, model: Model, faulty: Collection[str] = ()) -> Model:
    """Return the model with the spec's rules. A model that needs none comes back as it is.

    `faulty` names the predictors that were left out for errors of their own. Rules that name them are passed over.
    """
    errors = Errors()
    faulty = [*faulty, *spec.faulty_keys]
    idle_questions = []
    for name, options in spec.predictors.items():
        if not options.evidence and model.matcher.find(name) is None:
            try:
                idle_questions.append(_build_idle_question(name, options, model))
            except InputError as error:
                errors.extend(error.problems)
                faulty.append(name)
    if idle_questions:
        calibration = model.calibration and _widen_calibration(model.calibration, len(idle_questions))
        model = replace(model, predictors=(*model.predictors, *idle_questions), calibration=calibration)
    rules = _RuleReader(model, faulty, errors).read_rules(spec)
    _check_model(spec, model, errors)
    errors.raise_any()
    has_rules = any((rules.when, rules.idle, rules.count_once, rules.bands, rules.alerts))
    has_units = any(predictor.options.units for predictor in model.predictors)
    return replace(model, rules=rules) if has_rules or has_units or model.has_ratios else model


def sets_answers_aside(spec: Spec) -> bool:
    """Say whether the spec has a rule that can stop an answer from counting: `count_once`, `when` or `evidence`."""
    return bool(spec.count_once) or any(each.when or not each.evidence for each in spec.predictors.values())


def add_validation_rules(spec: Spec, model: Model) -> Model:
    """Return a model with just the rules on which answers count, for validation. It gets no actions or alerts.

    A condition that this model cannot test is taken to hold, such as one on a question that is no column of its rows.
    """
    if not sets_answers_aside(spec):
        return model
    reader = _RuleReader(model, faulty=(), errors=Errors())
    return replace(model, rules=reader.read_rules(replace(spec, actions=[], alerts=[])))


def _as_float(number: float | None) -> float | None:
    """Return a spec's number as a plain float, which can be written as JSON."""
    return None if number is None else float(number)


def _widen_calibration(calibration: Calibration, added: int) -> Calibration:
    """Return the calibration with `added` more questions, which have no table and change no other answer's weight."""
    crowding, neighbours, amounts = calibration.overlaps
    size = len(crowding)
    # A weight divides the crowding by the number of other questions.
    crowding = crowding * (size + added - 1) / max(size - 1, 1)
    more_rows = ((0, added), (0, 0))
    overlaps = Overlaps(np.pad(crowding, (0, added)), np.pad(neighbours, more_rows), np.pad(amounts, more_rows))
    return replace(calibration, tables=(*calibration.tables, *[None] * added), overlaps=overlaps)


def _build_idle_question(name: str, options: Options, model: Model) -> Predictor:
    """Return a predictor that gives no evidence, for a question with `evidence: false` that the model lacks."""
    outcomes = len(model.outcomes)
    if model.network is not None:
        raise InputError(f"`{name}` is not a node", place(name), "a network asks only of its nodes; add one for it")
    if options.kind == "bernoulli":
        even = np.full((2, outcomes), 0.5)
        return Bernoulli(name=name, options=options, attributes=("present", "absent"), probabilities=even)
    if options.attributes and options.kind in (None, "categorical"):
        attributes = tuple(options.attributes)
        even = np.full((len(attributes), outcomes), 1 / len(attributes))
        return Categorical(
            name=name, options=options, attributes=attributes, aliases=options.aliases, probabilities=even
        )
    is_number = options.kind in ("gaussian", "lognormal", "binned", "count") or options.unit or options.range
    if not is_number:
        hint = "list its `attributes`, or for a number write `kind: gaussian`"
        raise InputError(f"nothing says which answers `{name}` takes", place(name), hint)
    return Measurement(name=name, options=options, mean=np.zeros(outcomes), sd=np.ones(outcomes))


def _check_model(spec: Spec, model: Model, errors: Errors) -> None:
    """Add an error for each rule that this kind of model cannot follow."""
    if spec.actions and (model.focus is None or model.scored):
        hint = "scores are not chances" if model.scored else "name that outcome with `focus:`"
        errors.add("`actions` need the chance of one outcome", place(spec.actions), hint)
    if spec.count_once and not model.outcomes:
        errors.add("`count_once` needs an outcome to weigh the answers by", place(spec.count_once), "add `outcome:`")
    for predictor in model.predictors:
        if predictor.options.units and not predictor.is_measure:
            message = f"`{predictor.name}` is no measurement, so it cannot have `units`"
            errors.add(message, place(predictor.options.units), "remove them")


class _RuleReader:
    """Reads a spec's rules against a model's questions. It adds what is wrong to `errors`, and carries on."""

    def __init__(self, model: Model, faulty: Iterable[str], errors: Errors) -> None:
        self._model = model
        self._faulty = Matcher(faulty)
        self._errors = errors

    def read_rules(self, spec: Spec) -> Rules:
        """Return the spec's rules, with the questions and their states as indices."""
        options = dict(enumerate(predictor.options for predictor in self._model.predictors))
        when = {question: self._read_conditions(each.when) for question, each in options.items() if each.when}
        return Rules(
            when=self._order_conditions(when),
            idle=[question for question, each in options.items() if not each.evidence],
            count_once=[list(self._find_questions(names)) for names in spec.count_once],
            bands=[Band(_as_float(action.below), str(action.say)) for action in spec.actions],
            alerts=[Trigger(self._read_conditions(alert.when), str(alert.say)) for alert in spec.alerts],
        )

    def _find_questions(self, names: Iterable[str]) -> dict[int, str]:
        """Return a map from each named question's index to its name as written. Faulty predictors are skipped."""
        sound = {name: name for name in names if self._faulty.find(name) is None}
        found = match_entries(sound, self._model.names, "a predictor", self._errors)
        return {self._model.names.index(name): written for name, written in found.items()}

    def _read_conditions(self, stated: Conditions) -> list[Condition]:
        """Return the conditions of one `when`."""
        conditions = []
        for question, name in self._find_questions(stated).items():
            with self._errors.catch():
                conditions.append(read_condition(question, self._model.predictors[question], stated[name]))
        return conditions

    def _order_conditions(self, when: Mapping[int, Sequence[Condition]]) -> dict[int, Sequence[Condition]]:
        """Return the conditions with each question after those that it depends on."""
        depends_on = {question: [each.question for each in conditions] for question, conditions in when.items()}
        try:
            order = list(TopologicalSorter(depends_on).static_order())
        except CycleError as error:
            cycle = [self._model.predictors[question] for question in error.args[1]]
            names = " → ".join(f"`{predictor.name}`" for predictor in cycle)
            hint = "none of these could ever be asked; take one `when` out"
            self._errors.add(f"the conditions form a cycle: {names}", place(cycle[0].options.when), hint)
            return {}
        return {question: when[question] for question in order if question in when}
