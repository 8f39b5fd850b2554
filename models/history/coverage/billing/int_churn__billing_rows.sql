{{ config(enabled=churn.has_subscriptions()) }}

with charges as (
    select * from {{ ref('churn', 'int_churn__billing_lines') }}
    where coalesce(monthly_amount >= 0, true)
),

credits as (
    select * from {{ ref('churn', 'int_churn__credits') }}
),

-- A charge that takes over from a credited one finishes its period, and is prorated if the credit was.
successors as (
    select
        charges.customer_id,
        charges.line_number,
        min(credits.period_started_at) as period_started_at,
        max(case
            when credits.is_prorated
                then
                    {{ churn.seconds_between('credits.period_started_at', 'credits.ended_at') }}
                    / nullif({{ churn.seconds_between('credits.started_at', 'credits.ended_at') }}, 0)
        end) as scale
    from charges
    inner join credits
        on
            charges.customer_id = credits.customer_id
            and coalesce(charges.subscription_id = credits.subscription_id, true)
            and charges.started_at = credits.started_at
            and cast(charges.ended_at as date) = cast(credits.ended_at as date)
    where credits.period_started_at < credits.started_at
    group by charges.customer_id, charges.line_number
),

-- A charge is cut wherever a credit starts or stops, so that no credit changes the time before it.
cuts as (
    select
        charges.customer_id,
        charges.line_number,
        charges.started_at
    from charges
    semi join credits on charges.customer_id = credits.customer_id and charges.line_number = credits.line_number
    union
    select
        customer_id,
        line_number,
        started_at
    from credits
    union
    select
        customer_id,
        line_number,
        ended_at as started_at
    from credits
    where not runs_to_end
),

pieces as (
    select
        cuts.customer_id,
        cuts.line_number,
        cuts.started_at,
        lead(cuts.started_at) over (partition by cuts.customer_id, cuts.line_number order by cuts.started_at)
            as ended_at,
        bool_or(credits.is_whole) as is_cancelled,
        {{ churn.exact_sum('credits.credited_amount') }} as credited_amount,
        max(credits.end_reason) as end_reason
    from cuts
    left join credits
        on
            cuts.customer_id = credits.customer_id
            and cuts.line_number = credits.line_number
            and cuts.started_at >= credits.started_at
            and (credits.runs_to_end or cuts.started_at < credits.ended_at)
    group by cuts.customer_id, cuts.line_number, cuts.started_at
),

netted as (
    select
        charges.*,
        coalesce(pieces.started_at, charges.started_at) as piece_started_at,
        coalesce(pieces.ended_at, charges.ended_at) as piece_ended_at,
        coalesce(successors.period_started_at, charges.started_at) as period_started_at,
        coalesce({{ churn.rounded('100 * charges.monthly_amount * successors.scale') }} / 1e2, charges.monthly_amount)
            as charged_amount,
        case
            when pieces.is_cancelled or pieces.credited_amount >= charged_amount then 0
            else charged_amount - coalesce(pieces.credited_amount, 0)
        end as net_amount,
        pieces.end_reason as credit_reason
    from charges
    left join successors
        on charges.customer_id = successors.customer_id and charges.line_number = successors.line_number
    left join pieces on charges.customer_id = pieces.customer_id and charges.line_number = pieces.line_number
),

ended as (
    select
        *,
        min(case when net_amount = 0 and piece_started_at > started_at then piece_started_at end) over same_charge
            as cancelled_at,
        max(case when net_amount = 0 then credit_reason end) over same_charge as cancel_reason
    from netted
    window same_charge as (partition by customer_id, line_number)
)

select
    customer_id,
    subscription_id,
    piece_started_at as started_at,
    piece_ended_at as ended_at,
    period_started_at,
    coalesce(cancelled_at, stated_end_at) as stated_end_at,
    plan,
    net_amount as monthly_amount,
    charged_amount,
    term_months,
    notice_at,
    coalesce(end_reason, cancel_reason) as end_reason,
    is_paid and coalesce(net_amount > 0, true) as is_paid
from ended
where piece_started_at = started_at or net_amount > 0
