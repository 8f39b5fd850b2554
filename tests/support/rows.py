"""A labelled table as the models read it."""

import hashlib

import numpy as np

from support.logs import labelled_table

FEATURES = ["Contract", "Monthly Fee", "Months Active", "noise"]


def model_rows(customers):
    table = labelled_table(customers)
    return table.assign(
        split=np.resize(["train", "train", "train", "validation", "test"], len(table)),
        sort_key=[hashlib.md5(one.encode()).hexdigest() for one in table["customer_id"]],
    )
