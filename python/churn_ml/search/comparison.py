"""What dropping features cost, on the test rows. It is reported, and chooses nothing."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from churn_ml.modeling.measures import Placements


@dataclass(frozen=True)
class Comparison:
    auc_difference: float
    auc_difference_low: float
    auc_difference_high: float
    wilcoxon_p_value: float | None


def compare(full: list[Placements], reduced: list[Placements]) -> Comparison:
    """Reduced less full, from one pair of placements of the same rows for each repeat.

    Repeats share their test rows, so more of them do not shrink the error that stems from those
    rows. The interval adds that error, DeLong's, to the error of the mean over repeats.
    """
    overall = _mean(reduced).gain_over(_mean(full))
    margin, p_value = stats.norm.ppf(0.975) * overall.standard_error, None
    differences = np.array([one.auc for one in reduced]) - [one.auc for one in full]
    if len(differences) > 1:
        margin = np.hypot(margin, stats.t.ppf(0.975, len(differences) - 1) * stats.sem(differences))
        p_value = float(stats.wilcoxon(differences).pvalue) if differences.any() else 1.0
    return Comparison(overall.size, overall.size - margin, overall.size + margin, p_value)


def _mean(repeats: list[Placements]) -> Placements:
    return Placements(
        np.mean([one.churners for one in repeats], axis=0),
        np.mean([one.stayers for one in repeats], axis=0),
    )
