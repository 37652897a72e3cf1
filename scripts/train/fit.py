"""Fits one step of the main-content model to the arrays in a folder.

Writes models.json there: one model without each fold, then one on all rows.
"""

import json
import sys
from pathlib import Path

import lightgbm
import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

MIN_SITES_PER_WORD = 8
MIN_WORD_WEIGHT = 0.03

TREE_SETTINGS = {
    "objective": "cross_entropy",
    "feature_fraction": 0.35,
    "bagging_fraction": 0.8,
    "bagging_freq": 1,
    "min_data_in_leaf": 100,
    "min_sum_hessian_in_leaf": 40,
    "lambda_l2": 200,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 1,
    "verbose": -1,
}


def fit_words(read, settings, rows):
    """Logistic regression over bags of words."""
    words, columns = np.unique(read("words", np.int32), return_inverse=True)
    starts = np.concatenate([[0], np.cumsum(read("lengths", np.int32))])
    bags = sparse.csr_matrix((read("shares"), columns, starts))[rows]
    bags.sum_duplicates()
    labels, weights = read("labels")[rows], read("weights")[rows]

    # A word that few sites use would only teach the model those sites.
    sites = read("sites", np.int32)[rows]
    by_site = sparse.csr_matrix((np.ones(len(sites)), (sites, np.arange(len(sites)))))
    common = np.asarray((by_site @ bags > 0).sum(axis=0)).ravel() >= MIN_SITES_PER_WORD

    fitted = LogisticRegression(C=settings["strength"], max_iter=150, tol=1e-4)
    fitted.fit(bags[:, common], labels > 0.5, sample_weight=weights)
    kept = np.abs(fitted.coef_[0]) >= MIN_WORD_WEIGHT
    return {
        "words": words[common][kept].tolist(),
        "weights": [round(float(weight), 2) for weight in fitted.coef_[0][kept]],
    }


def add_nodes(node, features, values):
    if "leaf_value" in node:
        features.append(-1)
        values.append(round(node["leaf_value"], 4))
        return
    features.append(node["split_feature"])
    values.append(float(f"{node['threshold']:.5g}") if abs(node["threshold"]) > 1e-9 else 0)
    add_nodes(node["left_child"], features, values)
    add_nodes(node["right_child"], features, values)


def fit_trees(read, settings, rows):
    """Gradient-boosted trees over the first columns of the feature table."""
    table = read("features").reshape(len(rows), -1)[rows, : settings["columns"]]
    weights = read("weights")[rows]
    data = lightgbm.Dataset(table, read("labels")[rows], weight=weights / weights.mean())
    booster = lightgbm.train(TREE_SETTINGS | settings["trees"], data)
    features, values = [], []
    for tree in booster.dump_model()["tree_info"]:
        add_nodes(tree["tree_structure"], features, values)
    return {"features": features, "values": values}


def main(folder):
    def read(name, dtype=np.float32):
        return np.fromfile(folder / name, dtype)

    settings = json.loads((folder / "settings.json").read_text())
    fit = fit_trees if "trees" in settings else fit_words
    folds = read("folds", np.int32)
    left_out = [*range(settings["folds"]), -1]
    models = [fit(read, settings, folds != fold) for fold in left_out]
    (folder / "models.json").write_text(json.dumps(models))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
