"""sklearn_logistic.py FILE: cross-validates LogisticRegressionCV in five folds, prints its skill, and fits it."""

import json
import sys
import warnings

import numpy as np
import pandas
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegressionCV
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)


def make_logistic():
    """Labels are one-hot, and numbers are scaled, with gaps filled by the mean. Log loss chooses the penalty."""
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    labels = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    encoder = make_column_transformer((numbers, make_column_selector(dtype_include="number")), remainder=labels)
    return make_pipeline(encoder, LogisticRegressionCV(scoring="neg_log_loss"))


def measure_skill(chances, truth):
    """Give 1 − log loss / entropy, from chances [rows, outcomes] and each row's numbered outcome."""
    given = chances[np.arange(len(truth)), truth].clip(np.finfo(float).eps)
    base_rates = np.bincount(truth)[truth] / len(truth)
    return float(1 - np.log(given).sum() / np.log(base_rates).sum())


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # The weakest penalties do not converge.
    threadpool_limits(1)  # On tables this small, threads cost more than they save.
    answers = pandas.read_csv(sys.argv[1], na_values="?")
    truth, _ = pandas.factorize(answers.pop(answers.columns[-1]))
    chances = cross_val_predict(make_logistic(), answers, truth, cv=FOLDS, method="predict_proba")
    make_logistic().fit(answers, truth)
    print(json.dumps({"result": measure_skill(chances, truth)}))
