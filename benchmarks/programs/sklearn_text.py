"""sklearn_text.py FILE [pairs]: reads, counts words or pairs of characters, and fits MultinomialNB."""

import json
import sys

import pandas
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB


class Words:
    def __init__(self, rows, pairs=False):
        outcome = rows["outcome"].astype("category").cat
        tokens = {"analyzer": "char", "ngram_range": (2, 2)} if pairs else {"token_pattern": r"\w+"}
        self.outcomes, self.vectorizer = list(outcome.categories), CountVectorizer(min_df=2, **tokens)
        self.model = MultinomialNB().fit(self.vectorizer.fit_transform(rows["text"].tolist()), outcome.codes)

    def predict(self, texts):
        return self.model.predict_proba(self.vectorizer.transform(texts))


if __name__ == "__main__":
    rows = pandas.read_csv(sys.argv[1], engine="pyarrow", dtype={"outcome": "category"})
    model = Words(rows, "pairs" in sys.argv[2:])
    text = " ".join(rows["text"][0].split()[:8])
    posterior = dict(zip(model.outcomes, model.predict([text])[0], strict=True))
    print(json.dumps({"result": {"case": {"text": text}, "posterior": posterior}}))
