"""The first screen: the reader's questions, answered in plain words."""

from math import inf

from churn_ml.report.blocks import Answer, Tone
from churn_ml.report.findings import VERDICTS, compared_arms, findings
from churn_ml.report.marts import SHORTLIST, Marts, Row
from churn_ml.report.trend import trend
from churn_ml.report.wording import (
    counted,
    day,
    fine_percent,
    interval,
    percent,
    points,
    rate,
    text,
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
DIRECTIONS: dict[str, tuple[str, Tone]] = {
    "worse": ("It is getting worse", "bad"),
    "better": ("It is getting better", "good"),
    "unclear": ("No clear change", "neutral"),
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
    asked = (_whom, _earnings, _trust, _gates, _past_lists, _direction)
    return [answer for ask in asked if (answer := ask(marts))]


def _whom(marts: Marts) -> Answer:
    run = marts.run
    (listed,) = marts.rows(
        """
        select
            avg(churn_probability) filter (arm = 'contact') as risk,
            avg(customer_value) filter (arm = 'contact')
                / nullif((select avg(customer_value) from churn_scores), 0) as times_the_value,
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
    if round(listed["risk"], 2) < round(listed["usual_risk"], 2):
        details.append(_why_less_risky(listed["times_the_value"]))
    if kept_off := marts.rows(
        "select kept_off_because as cause, count(*) as customers from churn_scores "
        "where cause is not null group by cause order by customers desc, cause"
    ):
        causes = ", ".join(f"{whole(row['customers'])} {row['cause']}" for row in kept_off)
        details.append(f"Not eligible: {causes}.")
    if unplaced := _without_places(marts):
        details.append(f"In segments with no places: {whole(unplaced)}.")
    if marts.is_set_aside:
        details.append(f"Do not send this preview. {SHORTLIST} is still the last recorded list.")
    if controls := run["customers_held_out"]:
        details.append(
            f"Leave {whole(controls)} more alone: they are the controls, not in the file."
        )
    answer = f"The {counted(run['customers_listed'], 'customer')} in {marts.list_file}"
    return Answer("shortlist", "Whom to contact", answer, details)


def _without_places(marts: Marts) -> int:
    if not isinstance(capacity := marts.settings["capacity"], dict):
        return 0
    sizes = marts.rows("select segment, count(*) as customers from churn_scores group by segment")
    return sum(row["customers"] for row in sizes if not capacity.get(row["segment"]))


def _why_less_risky(times_the_value: float | None) -> str:
    if times_the_value and times_the_value > 1.1:
        return (
            f"They are less risky than average because they have {times_the_value:.1f} times as "
            "much at stake, and the list goes by the loss to be expected."
        )
    return (
        "They are less risky than average because riskier customers are kept off the list, are in "
        "a segment whose places are filled, or gain less from an offer."
    )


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
        return f"Of {scored} scored, all who are worth contacting are kept off the list."
    return f"Of {scored} scored, none is likely to repay the cost of a contact and the offer."


def _earnings(marts: Marts) -> Answer:
    run = marts.run
    if run["expected_profit"] is None:
        answer, details = "No profit estimate yet", [_what_profit_needs(marts)]
    elif not run["customers_listed"]:
        answer, details = "Nothing, and nothing is spent", [_basis(marts)]
    else:
        answer = f"About {marts.amount(run['expected_profit'])} in profit"
        spend = marts.amount(run["expected_cost"])
        spend += "" if run["budget"] is None else f" of {marts.price(run['budget'])}"
        span = interval(run, "expected_profit", marts.amount)
        span = f" Churn lower or higher than predicted would make it {span}." if span else ""
        details = [f"A forecast, after costs of {spend}. {_basis(marts)}{span}"]
    tone: Tone = "neutral"
    if run["is_test_churn_far_off"]:
        details.append(far_off(marts))
        tone = "caution"
    if (check := marts.value_check) and check["claimed_gap"] > check["observed_gap_high"]:
        share = percent(max(check["observed_gap"], 0) / (check["claimed_gap"] or 1))
        details.append(
            f"In a test, churn cost {share} of what was forecast, so values may be high."
        )
        tone = "caution"
    if (run["unaided_return_share"] or 0) > 0.5:
        details.append(
            f"{percent(run['unaided_return_share'])} of past churners came back unaided."
        )
        # A forecast value already allows for those who come back. A stated one does not.
        if marts.settings["customer_value"] is not None:
            details[-1] += " Churn may cost you less than the value that you gave."
            tone = "caution"
    return Answer("money", "What it should earn", answer, details, tone)


def far_off(marts: Marts) -> str:
    run = marts.run
    return (
        f"In the test, {fine_percent(run['test_predicted_churn'])} were predicted to churn and "
        f"{fine_percent(run['test_observed_churn'])} did, so today's chances may be as far off."
    )


def _basis(marts: Marts) -> str:
    run = marts.run
    offers = marts.rows("select stage from churn_offers")
    if len(offers) > 1:
        measured = sum(offer["stage"] != "assumed" for offer in offers)
        return (
            f"Of {len(offers)} offers, controls have measured {measured or 'none'}"
            f"{', and the rest are assumed' * (0 < measured < len(offers))}. A customer is worth "
            f"{_value(marts)}."
        )
    source = "Assumed" if run["offer_stage"] == "assumed" else "Learned from controls"
    return (
        f"{source}: a contact saves {rate(round(run['save_rate'], 3))} of would-be churners. The "
        f"offer costs {marts.price(run['offer_cost'])}, a contact "
        f"{marts.price(run['contact_cost'])}, and a customer is worth {_value(marts)}."
    )


def _past_lists(marts: Marts) -> Answer | None:
    """Of the arm that did best, with the others' verdicts."""
    arms = [arm for arm in compared_arms(marts) if arm["customers"]]
    if not arms:
        return None
    best, *others = sorted(arms, key=_least_gain, reverse=True)
    found = findings(marts, best)
    question = "Whether past lists worked" if best["source"] == "record" else "Your experiment"
    details = found.known + [f"Not yet known: {one[0].lower()}{one[1:]}" for one in found.unknown]
    details = details[:2]
    if others:
        question += f": {text(best['offer'], 60)}, the best of {len(arms)} offers"
        details += [
            f"{text(arm['offer'], 60)}: {VERDICTS[arm['verdict']][0].lower()}."
            for arm in others[:3]
        ]
    return Answer("campaign", question, found.verdict, details, found.tone)


def _least_gain(arm: Row) -> list[float]:
    lows = (arm["incremental_profit_low"], arm["retention_gain_low"])
    return [-inf if low is None else low for low in lows]


def _direction(marts: Marts) -> Answer | None:
    if not (found := trend(marts)):
        return None
    answer, tone = DIRECTIONS[found.direction]
    return Answer("finance", "Whether churn is getting worse", answer, [found.sentence], tone)


def _what_profit_needs(marts: Marts) -> str:
    value = "what a customer is worth (churn_margin or churn_customer_value)"
    if marts.run["save_rate"] is not None:
        return f"To get one, set {value}."
    return f"It needs the share of churners that a contact saves (churn_save_rate), and {value}."


def _value(marts: Marts) -> str:
    settings = marts.settings
    if settings["customer_value"] is not None:
        return marts.price(settings["customer_value"])
    if settings["margin"] is None or not marts.run["is_tested_out_of_time"]:
        return "the value in your data"
    share = f"{rate(settings['margin'])} of the revenue that their churn would lose"
    is_stated = marts.rows(
        "from churn_scores where measured_value is null and customer_value is not null limit 1"
    )
    return f"the value in your data, or else {share}" if is_stated else share


def _trust(marts: Marts) -> Answer:
    tested, comparison = marts.tested, marts.comparison
    answer, tone = _verdict(tested, comparison)
    details = _evidence(marts) if comparison["roc_auc_gain_low"] is not None else []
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


def _evidence(marts: Marts) -> list[str]:
    """First the measure that the verdict rests on, and then the one that people know."""
    tested, comparison = marts.tested, marts.comparison
    (rule,) = marts.on_tested("churn_metrics", "model_name = 'one_column' and segment = 'all'")
    return [
        f"In {described_test(marts)}, it ranked a churner above a stayer "
        f"{fine_percent(tested['roc_auc'])} of the time, and {described_rule(marts)} alone "
        f"{fine_percent(rule['roc_auc'])}: {points(comparison['roc_auc_gain'])} points "
        f"(95% interval {interval(comparison, 'roc_auc_gain', points)}).",
        f"Its riskiest tenth held {percent(tested['top_decile_recall'])} of the churners, and the "
        f"rule's {percent(rule['top_decile_recall'])}"
        + (
            ", so the gain lies further down the ranking."
            if comparison["roc_auc_gain_low"] > 0
            and tested["top_decile_recall"] < rule["top_decile_recall"] + 0.01
            else "."
        ),
    ]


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
    feature = marts.comparison["rule_feature"]
    return (
        f"\N{LEFT DOUBLE QUOTATION MARK}{marts.title(feature)}\N{RIGHT DOUBLE QUOTATION MARK}"
        if feature
        else "one column"
    )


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
