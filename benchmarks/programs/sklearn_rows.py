"""sklearn_rows.py FILE [european]: reads with pandas' fastest engine, and fits CategoricalNB and GaussianNB."""

import json
import sys

import numpy as np
import pandas
import sklearn
from scipy.special import softmax
from sklearn.naive_bayes import CategoricalNB, GaussianNB

sklearn.set_config(assume_finite=True, skip_parameter_validation=True)


def read(path, european=False):
    if path.endswith(".parquet"):
        return pandas.read_parquet(path)
    if path.endswith(".xlsx"):
        return pandas.read_excel(path, engine="calamine")
    dialect = {"sep": ";", "decimal": ",", "encoding": "windows-1252"} if european else {}
    return pandas.read_csv(path, engine="pyarrow", **dialect)


def categorised(frame):
    return frame.astype({name: "category" for name in frame if not name.startswith("x")})


class Mixed:
    """Columns c0, c1, … are categorical, and x0, x1, … Gaussian."""

    def __init__(self, frame):
        frame = categorised(frame)
        self.outcomes = list(frame["outcome"].cat.categories)
        self.attributes = {name: frame[name].cat.categories for name in frame if name.startswith("c")}
        outcome = frame["outcome"].cat.codes.to_numpy()
        self.categorical = CategoricalNB().fit(self.encoded(frame), outcome)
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
        """By category codes, which is far quicker than OrdinalEncoder. A missing cell gets the last code."""
        codes = np.empty((len(frame), len(self.attributes)), dtype=np.int64, order="F")
        for column, (name, attributes) in enumerate(self.attributes.items()):
            cells = frame[name].astype("category").cat
            codes[:, column] = np.append(attributes.get_indexer(cells.categories), len(attributes))[cells.codes]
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
    rows = read(sys.argv[1], european="european" in sys.argv[2:])
    print_first(Mixed(rows), rows)
