"""What scripts/calculator.js needs to make the list again at another save rate or cost."""

from churn_ml.reasons.wording import with_currency
from churn_ml.report import wording
from churn_ml.report.blocks import Calculator
from churn_ml.report.marts import Marts, Row, column

# Pairs of a customer and an offer. Past this, a sample stands for those with the least at risk.
MOST_OPTIONS = 50_000
TERMS = ("save_rate", "offer_cost", "contact_cost")
CANDIDATE = "kept_off_because is null and not is_drawn_as_control and expected_profit is not null"


def calculator(marts: Marts) -> Calculator:
    offers = marts.rows("from churn_offers where save_rate is not null order by offer")
    options = _options(marts, MOST_OPTIONS // len(offers))
    capacity = marts.settings["capacity"]
    pools = list(capacity) if isinstance(capacity, dict) else []
    data = {
        "offers": [
            {"name": wording.text(offer["offer"], 60)} | {name: offer[name] for name in TERMS}
            for offer in offers
        ],
        "places": list(capacity.values()) if pools else [marts.run["capacity"]],
        "budget": marts.run["budget"],
        "control_share": marts.settings["control_share"] if marts.settings["record"] else 0,
        "currency": with_currency("", marts.currency),
        "pool": [pools.index(row["segment"]) if row["segment"] in pools else -1 for row in options]
        if pools
        else [0] * len(options),
    } | {name: column(options, name) for name in options[0] if name != "segment"}
    return Calculator("calculator", "Try other figures", _note(marts, offers, options), data)


def has_candidates(marts: Marts) -> bool:
    return bool(marts.rows(f"from churn_scores where {CANDIDATE} limit 1"))


def _options(marts: Marts, most_customers: int) -> list[Row]:
    """A row per candidate and offer, in the order of customers. Figures keep seven digits."""
    return marts.rows(
        f"""
        with ranked as (
            select
                *,
                row_number() over (order by churn_probability * customer_value desc, customer_id)
                    as customer,
                count(*) over () as customers,
                case
                    when customers <= $1 or customer <= $1 // 2 then 1
                    else (customers - $1 // 2 - 1) // ($1 // 2) + 1
                end as weight
            from churn_scores
            where {CANDIDATE}
        ),
        offers as (
            select *, row_number() over (order by offer) - 1 as number
            from churn_offers
            where save_rate is not null
        )
        select
            (row_number() over (partition by customer order by number) = 1)::int as is_first,
            ranked.weight,
            ranked.segment,
            offers.number as offer,
            printf('%.7g', ranked.churn_probability)::double as risk,
            printf('%.7g', ranked.customer_value * coalesce(save_worth, 1))::double as worth,
            round(uplift.churn_reduction / ranked.churn_probability - save_rate, 7) + 0
                as rate_offset,
            round(
                if(stays > 1e-9, (uplift.expected_cost - contact_cost) / stays - offer_cost, 0), 4
            ) + 0 as discount,
            (listed.customer_id is not null and not $2)::int as is_listed
        from ranked
        inner join churn_uplift as uplift using (customer_id)
        cross join (select 1 - ranked.churn_probability + uplift.churn_reduction as stays)
        inner join offers on uplift.offer = offers.offer
        left join churn_shortlist as listed
            on ranked.customer_id = listed.customer_id and uplift.offer = listed.offer
        where customer % weight = weight // 2 and uplift.expected_profit is not null
        order by customer, number
        """,
        most_customers,
        # A list that is published again was priced by the scores of its first build.
        marts.run["record_status"] == "repeat",
    )


def _note(marts: Marts, offers: list[Row], options: list[Row]) -> str:
    is_close = (
        marts.run["budget"] is not None
        or (len(offers) > 1 and marts.run["record_status"] != "preview")
        or options[-1]["weight"] > 1
    )
    note = "The list is made again from the same scores, within its capacity"
    note += " and budget" * (marts.run["budget"] is not None)
    note += ", and comes close to what" if is_close else ", and is the one that"
    note += " a build with these settings would give. All are forecasts."
    if marts.run["record_status"] == "repeat":
        note += " The list above is the recorded one, whose scores may differ from today's."
    if any(offer["stage"] != "assumed" for offer in offers):
        note += " But a build keeps close to a save rate that has been measured."
    return note
