"""The search's marts, against pandas and SciPy."""

import pytest
from scipy.stats import spearmanr, wilcoxon

from churn_ml.search.families import FAMILIES
from support.searches import FEATURES, SIGNALS, wide_table


def test_each_pass_tries_every_family_and_tunes_the_best_three(search_build):
    passes = search_build.warehouse("from int_churn__passes")
    assert passes.groupby(["repeat_number", "search_pass"]).ngroups == 4
    for _, fits in passes.groupby(["repeat_number", "search_pass"]):
        untuned, tuned = fits[fits["step"] == "untuned"], fits[fits["step"] == "tuned"]
        assert set(untuned["family"]) == set(FAMILIES)
        assert set(untuned.nlargest(3, "auc")["family"]) <= set(tuned["family"])
        assert list(tuned[tuned["is_finalist"]]["auc"]) == [tuned["auc"].max()]
        assert (fits["step"] == "trial").sum() == 2 * len(tuned)


def test_the_leaderboard_gives_mean_and_spread_over_repeats(search_build):
    fits = search_build.warehouse("from int_churn__first_pass where step = 'untuned'")
    expected = fits.groupby("family")["auc"].agg(["mean", "std"])
    found = search_build.marts(
        "from churn_search_leaderboard where search_pass = 1 and not is_tuned order by family"
    )
    assert list(found["validation_auc"]) == pytest.approx(list(expected["mean"]))
    assert list(found["validation_auc_spread"]) == pytest.approx(list(expected["std"]))
    assert (found["validation_auc_spread"] > 0).all()


def test_the_leaderboard_gives_test_measures_for_tuned_models_only(search_build):
    board = search_build.marts("from churn_search_leaderboard")
    for measure in ["test_auc", "test_f1", "test_accuracy"]:
        assert list(board[measure].notna()) == list(board["is_tuned"])
    finalists = board[board["is_finalist"]].sort_values("search_pass")
    first = search_build.one("from churn_search_repeats where repeat_number = 1")
    assert list(finalists["family"]) == [first["full_family"], first["reduced_family"]]


def test_the_second_pass_has_the_fewest_features_that_match_the_best(search_build):
    ablation = search_build.marts("from churn_search_ablation where repeat_number = 1")
    assert list(ablation["feature_count"]) == [2, 3, 4, 5, 6]
    aucs = ablation["validation_auc"]
    assert list(ablation["auc_gap"]) == pytest.approx(list(aucs.max() - aucs))
    kept = ablation.query("auc_gap <= auc_gap_error")["feature_count"].min()
    assert list(ablation.query("is_chosen")["feature_count"]) == [kept]

    selected = search_build.marts(
        "from churn_search_rankings where method = 'shap' and is_selected"
    )
    assert len(selected) == kept < len(FEATURES)
    assert set(SIGNALS) <= set(selected["feature"])
    reduced = search_build.one("from churn_models where model_name = 'tuned_reduced' limit 1")
    assert reduced["recipe"].endswith(f"on {kept} features")


def test_agreement_stability_and_concentration(search_build):
    rankings = search_build.warehouse("from int_churn__rankings")
    table = rankings.pivot(
        index="feature", columns=["method", "repeat_number"], values="importance"
    )
    methods = search_build.marts("from churn_search_methods").set_index("method")
    assert set(methods.index) == {"shap", "gain", "permutation", "rfe"}
    for name, found in methods.iterrows():
        with_shap = [spearmanr(table[name, n], table["shap", n]).statistic for n in (1, 2)]
        assert found["shap_rank_correlation"] == pytest.approx(sum(with_shap) / 2)
        stability = spearmanr(table[name, 1], table[name, 2]).statistic
        assert found["rank_stability"] == pytest.approx(stability)
        assert set(table[name, 1].nlargest(2).index) == set(SIGNALS)

    shares = table["shap"].apply(lambda values: values.nlargest(5).sum() / values.sum())
    summary = search_build.one("from churn_search_summary")
    assert summary["top_five_shap_share"] == pytest.approx(shares.mean())


def test_the_summary_compares_the_two_winners(search_build):
    repeats = search_build.marts("from churn_search_repeats")
    summary = search_build.one("from churn_search_summary")
    differences = repeats["reduced_test_auc"] - repeats["full_test_auc"]
    assert summary["repeats"] == len(repeats) == 2
    assert summary["auc_difference"] == pytest.approx(differences.mean())
    assert summary["auc_difference_low"] < differences.mean() < summary["auc_difference_high"]
    assert summary["wilcoxon_p_value"] == pytest.approx(wilcoxon(differences).pvalue)


def test_the_sample_is_stated_and_the_finalists_are_refitted_on_all_rows(search_build):
    available = (wide_table()["split"] == "train").sum()
    summary = search_build.one("from churn_search_summary")
    assert (summary["training_rows"], summary["available_training_rows"]) == (600, available)
    assert f"searching on 600 of {available} training rows" in search_build.log
    assert "trial 2 of 2" in search_build.log

    models = search_build.marts("from churn_models where stage = 'validation'")
    assert {"blend", "tuned_full", "tuned_reduced"} <= set(models["model_name"])
    assert set(models["fitted_rows"]) == {available}


def test_rfe_joins_the_feature_importances(search_build):
    found = search_build.marts("from churn_feature_importance where method = 'rfe'")
    assert sorted(found["feature"]) == FEATURES


def test_a_fast_build_runs_no_stage_of_the_search(events_build):
    assert not [name for name in events_build.statuses if "search" in name or "_pass" in name]
