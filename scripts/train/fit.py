"""Fits boosted trees to the arrays in a folder, once without each of the folds that it is asked for.

Writes models.json there.
"""

import json
import sys
from pathlib import Path

import lightgbm
import numpy as np

SETTINGS = {
    "objective": "cross_entropy",
    "feature_fraction": 0.35,
    "bagging_fraction": 0.8,
    "bagging_freq": 1,
    "min_data_in_leaf": 40,
    "min_sum_hessian_in_leaf": 1,
    "lambda_l2": 3,
    "max_bin": 63,
    "bin_construct_sample_cnt": 50_000,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 1,
    "verbose": -1,
}


def add_nodes(node, features, values):
    if "leaf_value" in node:
        features.append(-1)
        values.append(round(node["leaf_value"], 3))
        return
    features.append(node["split_feature"])
    values.append(float(f"{node['threshold']:.4g}") if abs(node["threshold"]) > 1e-9 else 0)
    add_nodes(node["left_child"], features, values)
    add_nodes(node["right_child"], features, values)


def stored(booster):
    features, values = [], []
    for tree in booster.dump_model()["tree_info"]:
        add_nodes(tree["tree_structure"], features, values)
    return {"features": features, "values": values}


def main(folder):
    task = json.loads((folder / "task.json").read_text())
    settings = SETTINGS | task["settings"]
    rows = np.fromfile(folder / "rows", np.float32).reshape(-1, 3 + task["columns"])
    labels, weights, folds = (rows[:, column].copy() for column in range(3))
    data = lightgbm.Dataset(rows[:, 3:], labels, weight=weights, params=settings).construct()
    models = [
        stored(lightgbm.train(settings, data.subset(np.flatnonzero(folds != fold).tolist())))
        for fold in task["leftOut"]
    ]
    (folder / "models.json").write_text(json.dumps(models))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
