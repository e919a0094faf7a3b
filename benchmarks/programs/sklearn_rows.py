"""sklearn_rows.py FILE [european] [c] [category] [check]: reads with pandas, and fits CategoricalNB and GaussianNB."""

import json
import sys
from pathlib import Path

import numpy as np
import pandas
import sklearn
from scipy.special import softmax
from sklearn.naive_bayes import CategoricalNB, GaussianNB

sklearn.set_config(assume_finite=True, skip_parameter_validation=True)


def read(path, european=False, engine="pyarrow"):
    if Path(path).is_dir():
        return pandas.concat(map(pandas.read_csv, sorted(Path(path).iterdir())), ignore_index=True)
    if path.endswith(".parquet"):
        return pandas.read_parquet(path)
    if path.endswith(".xlsx"):
        return pandas.read_excel(path, engine="calamine")
    dialect = {"sep": ";", "decimal": ",", "encoding": "windows-1252"} if european else {}
    return pandas.read_csv(path, engine=engine, **dialect)


class Mixed:
    """Columns c0, c1, … are categorical, and x0, x1, … Gaussian."""

    def __init__(self, frame):
        outcome, outcomes = pandas.factorize(frame["outcome"], sort=True)
        self.outcomes, self.attributes = list(outcomes), {}
        names = [name for name in frame if name.startswith("c")]
        codes = np.empty((len(frame), len(names)), dtype=np.int64, order="F")
        for column, name in enumerate(names):  # CategoricalNB cannot skip a cell, so a missing one is an attribute.
            codes[:, column], self.attributes[name] = pandas.factorize(frame[name], use_na_sentinel=False)
        self.categorical = CategoricalNB().fit(codes, outcome)
        numeric = [name for name in frame if name.startswith("x")]
        self.gaussians = []
        # GaussianNB refuses missing cells, so columns that have any are fitted one by one, on their filled rows.
        if frame[numeric].isna().any(axis=None):
            for name in numeric:
                filled = frame[name].notna().to_numpy()
                self.gaussians.append(([name], GaussianNB().fit(frame[[name]].to_numpy()[filled], outcome[filled])))
        elif numeric:
            self.gaussians.append((numeric, GaussianNB().fit(frame[numeric].to_numpy(), outcome)))

    def encoded(self, frame):
        """By each distinct value once, which is far quicker than OrdinalEncoder."""
        codes = np.empty((len(frame), len(self.attributes)), dtype=np.int64, order="F")
        for column, (name, attributes) in enumerate(self.attributes.items()):
            cells = frame[name].astype("category").cat
            codes[:, column] = attributes.get_indexer(cells.categories)[cells.codes]
        return codes

    def predict(self, frame):
        logs = self.categorical.predict_joint_log_proba(self.encoded(frame))
        for names, gaussian in self.gaussians:
            logs += gaussian.predict_joint_log_proba(frame[names].to_numpy()) - np.log(gaussian.class_prior_)
        results = pandas.DataFrame(softmax(logs, axis=1), columns=self.outcomes)
        return results.assign(decision=pandas.Categorical.from_codes(logs.argmax(axis=1), self.outcomes))

    def explain(self, case):
        """One case, with no frame in between."""
        codes = [[attributes.get_loc(case[name]) for name, attributes in self.attributes.items()]]
        logs = self.categorical.predict_joint_log_proba(np.array(codes))
        for names, gaussian in self.gaussians:
            values = np.array([[case[name] for name in names]])
            logs += gaussian.predict_joint_log_proba(values) - np.log(gaussian.class_prior_)
        return softmax(logs[0]).tolist()


def print_first(model, rows):
    case = rows.head(100).drop(columns="outcome").bfill().head(1)
    posterior = model.predict(case)[model.outcomes]
    print(json.dumps({"result": {"case": case.to_dict("records")[0], "posterior": posterior.to_dict("records")[0]}}))


if __name__ == "__main__":
    options = sys.argv[2:]
    rows = read(sys.argv[1], "european" in options, "c" if "c" in options else "pyarrow")
    if "category" in options:
        rows = rows.astype({name: "category" for name in rows if not name.startswith("x")})
    model = Mixed(rows)
    if "check" in options:
        print_first(model, rows)
