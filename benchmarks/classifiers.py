"""bayespage and its peers, each as a function from training rows to a function that gives chances [rows, outcomes]."""

from functools import partial
from importlib.util import find_spec

import bayespage
from programs.sklearn_logistic import make_logistic


def fit_bayespage(answers, truth, **keys):
    """Fit bayespage with these keys of a spec, and return its function from cases to chances."""
    outcomes = [f"class {number}" for number in range(truth.max() + 1)]
    rows = answers.assign(truth=[outcomes[number] for number in truth])
    model = bayespage.fit(rows, outcome="truth", outcomes=outcomes, **keys)
    return lambda cases: model.predict(cases).filter(like="adjusted").to_numpy()


def fit_logistic(answers, truth):
    return make_logistic().fit(answers, truth).predict_proba


def fit_catboost(answers, truth):
    from catboost import CatBoostClassifier

    labels = list(answers.select_dtypes(exclude="number"))
    gaps = dict.fromkeys(labels, "")  # It refuses NaN for a label.
    model = CatBoostClassifier(iterations=400, depth=5, cat_features=labels, silent=True, allow_writing_files=False)
    model.fit(answers.fillna(gaps), truth)
    return lambda cases: model.predict_proba(cases.fillna(gaps))


def fit_ebm(answers, truth):
    from interpret.glassbox import ExplainableBoostingClassifier

    return ExplainableBoostingClassifier(interactions=0, outer_bags=3).fit(answers, truth).predict_proba


def fit_khiops(answers, truth):
    from khiops.sklearn import KhiopsClassifier

    return KhiopsClassifier(n_trees=0).fit(answers, truth).predict_proba


_OPTIONAL = [("CatBoost", "catboost", fit_catboost), ("EBM", "interpret", fit_ebm), ("Khiops", "khiops", fit_khiops)]

CLASSIFIERS = {
    "bayespage": fit_bayespage,
    "textbook": partial(fit_bayespage, calibrate=False),
    "logistic": fit_logistic,
    **{name: fit for name, package, fit in _OPTIONAL if find_spec(package)},
}
