"""The first screen: four questions, answered in plain words."""

from churn_ml.report.blocks import Answer, Tone
from churn_ml.report.marts import Marts, Row
from churn_ml.report.wording import (
    amount,
    counted,
    day,
    percent,
    plain,
    rate,
    text,
    theme_of,
    whole,
    words,
)

RANKINGS = {
    "expected profit": "by what a contact should earn",
    "probability times value": "by chance of churn times value",
    "probability": "by chance of churn",
    "churn reduction times value": "by the drop in churn that an offer brings, times value",
    "churn reduction": "by the drop in churn that an offer brings",
}


def title(marts: Marts) -> str:
    listed, scored = marts.run["customers_listed"], marts.run["customers_scored"]
    if not listed:
        return "Contact nobody this time"
    return f"Contact {whole(listed)} of {counted(scored, 'customer')}"


def definition(marts: Marts) -> str:
    if not marts.run["is_tested_out_of_time"]:
        return "Churn means what the label in your table says."
    horizon = counted(marts.run["horizon_days"], "day")
    if marts.reads("churn_subscriptions"):
        return f"Churn means holding no subscription {horizon} later."
    return f"Churn means no activity in the next {horizon}."


def answers(marts: Marts) -> list[Answer]:
    return [_whom(marts), _earnings(marts), _trust(marts), _gates(marts)]


def _whom(marts: Marts) -> Answer:
    run = marts.run
    (listed,) = marts.rows(
        """
        select
            avg(churn_probability) filter (arm = 'contact') as risk,
            (select avg(churn_probability) from churn_scores) as usual_risk
        from churn_shortlist
        """
    )
    if not run["customers_listed"]:
        return Answer("shortlist", "Whom to contact", "Nobody", [_why_nobody(marts)], "caution")

    details = [
        f"Ranked {RANKINGS[run['ranked_by']]}. Left alone, about {percent(listed['risk'])} of them "
        f"would churn, against {percent(listed['usual_risk'])} of everyone scored."
    ]
    if controls := run["customers_held_out"]:
        details.append(
            f"Leave {whole(controls)} more alone: they are the controls, not in the file."
        )
    answer = f"The {counted(run['customers_listed'], 'customer')} in {marts.list_file}"
    return Answer("shortlist", "Whom to contact", answer, details)


def _why_nobody(marts: Marts) -> str:
    run = marts.run
    if not run["customers_scored"]:
        return "There is no current customer to score."
    if not run["capacity"]:
        return "churn_capacity is 0."
    scored = counted(run["customers_scored"], "customer")
    if marts.rows("from churn_scores where expected_profit > 0 limit 1") or (
        run["expected_profit"] is None
    ):
        return f"Of {scored} scored, all who are worth contacting are barred or resting."
    return f"Of {scored} scored, none is likely to repay the cost of a contact and the offer."


def _earnings(marts: Marts) -> Answer:
    run = marts.run
    if run["expected_profit"] is None:
        answer, details = "No profit estimate yet", [_what_profit_needs(marts)]
    else:
        answer = f"About {amount(run['expected_profit'])} in profit"
        answer = answer if run["customers_listed"] else "Nothing, and nothing is spent"
        details = [
            f"This assumes that a contact saves {rate(run['save_rate'] or 0)} of would-be "
            f"churners, the offer costs {plain(run['offer_cost'])}, a contact costs "
            f"{plain(run['contact_cost'])}, and a customer is worth {_value(marts)}."
        ]
    details += _measured(marts)
    tone: Tone = "neutral"
    if (returned := run["unaided_return_share"]) is not None:
        doubt = ""
        if returned > 0.5:
            doubt, tone = ", so churn may cost you less than a customer's value", "caution"
        details.append(f"{percent(returned)} of past churners came back unaided{doubt}.")
    return Answer("money", "What it should earn", answer, details, tone)


def _measured(marts: Marts) -> list[str]:
    """What past lists showed, since that outranks any assumption."""
    if not marts.has("churn_campaign_results"):
        return []
    return [
        f"Controls measured a save rate of {percent(arm['measured_save_rate'])} on past lists "
        f"({arm['verdict']})."
        for arm in marts.rows(
            "from churn_campaign_results where source = 'record' and measured_save_rate is not null"
        )
    ]


def _what_profit_needs(marts: Marts) -> str:
    value = "what a customer is worth (churn_margin or churn_customer_value)"
    if marts.run["save_rate"] is not None:
        return f"To get one, set {value}."
    return f"It needs the share of churners that a contact saves (churn_save_rate), and {value}."


def _value(marts: Marts) -> str:
    settings = marts.settings
    if settings["customer_value"] is not None:
        return plain(settings["customer_value"])
    if settings["margin"] is None or not marts.run["is_tested_out_of_time"]:
        return "the value in your data"
    share = f"{rate(settings['margin'])} of a year's revenue"
    return f"{share} unless your data gives a value" if marts.reads("churn_customers") else share


def _trust(marts: Marts) -> Answer:
    tested, comparison = marts.tested, marts.comparison
    answer, tone = _verdict(tested, comparison)
    details = []
    if tested["top_decile_recall"] is not None:
        (rule,) = marts.on_tested("churn_metrics", "model_name = 'one_column' and segment = 'all'")
        details.append(
            f"In {described_test(marts)}, the riskiest tenth held "
            f"{percent(tested['top_decile_recall'])} of the churners. Ranking by "
            f"{described_rule(marts)} alone found "
            f"{percent(rule['top_decile_recall'])}, and chance finds 10%."
        )
    if marts.run["is_scoring_only"] and marts.run["trained_as_of_date"]:
        details.append(f"The model was trained as of {day(marts.run['trained_as_of_date'])}.")
    if marts.run["model_name"] == "one_column":
        details.append("The rule did best in validation, so the list uses it.")
    if marts.has("churn_drift") and marts.rows(
        "from churn_drift where kind = 'score' and status = 'drifted'"
    ):
        details.append("Today's scores have drifted from those tested, so allow for more doubt.")
    if not marts.run["is_tested_out_of_time"]:
        details.append("The table has no dates, so this is not a test on a later period.")
    return Answer("accuracy", "How far to trust the scores", answer, details, tone)


def _verdict(tested: Row, comparison: Row) -> tuple[str, Tone]:
    if comparison["roc_auc_gain_low"] is None:
        return "Too few test customers to tell", "caution"
    if tested["roc_auc_low"] <= 0.5:
        return "No better than chance", "bad"
    if comparison["roc_auc_gain_high"] < 0:
        return "Worse than a simple rule", "bad"
    if comparison["roc_auc_gain_low"] <= 0:
        return "No better than a simple rule", "caution"
    return "Better than a simple rule", "good"


def described_test(marts: Marts) -> str:
    tested = marts.tested
    if marts.run["is_tested_out_of_time"]:
        customers = counted(tested["customers"], "customer")
        return f"a test on {customers} as of {day(tested['snapshot_date'])}"
    kind = "representative" if tested["split"] == "representative" else "held-out"
    return f"a test on {counted(tested['customers'], f'{kind} customer')}"


def described_rule(marts: Marts) -> str:
    """The rule's feature. One that this package built goes by its theme, which is in words."""
    feature = marts.comparison["rule_feature"]
    themes = marts.rows("from churn_feature_importance where feature = ? limit 1", feature)
    theme = theme_of(themes[0]) if themes else ""
    return f"{theme} ({text(feature, 60)})" if theme else text(feature or "one column", 60)


def _gates(marts: Marts) -> Answer:
    checks = marts.rows("from churn_checks order by check_name")
    gates = [check for check in checks if check["check_kind"] == "leakage"]
    passed = sum(gate["status"] == "pass" for gate in gates)
    details = ["They look for signs that the model saw the outcome, which would flatter its test."]
    warned = [words(check["check_name"]).lower() for check in checks if check["status"] != "pass"]
    if warned:
        details.append(f"Under Method, read the warnings from these checks: {', '.join(warned)}.")
    answer = "Both passed" if len(gates) == 2 else f"All {len(gates)} passed"
    tone: Tone = "good"
    if passed < len(gates):
        answer, tone = f"{passed} of {len(gates)} passed without a warning", "caution"
    return Answer("method", "The leakage gates", answer, details, tone)
