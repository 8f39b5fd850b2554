{{ config(enabled=churn.has_subscriptions()) }}

{% set features = {'plan': 'subscription_plan', 'monthly_amount': 'monthly_amount', 'term_months': 'months_per_term'} %}
{% set words = '(^|[^a-z])(cancell?ed|churned|expired|inactive|terminated|deleted|ended|lapsed)($|[^a-z])' %}

-- Cells are as they stood at the export, however early churn_as_of is.
with coverage as (
    select
        {{ 'greatest(as_of_date, last_date + 1)' if churn.setting('as_of') else 'as_of_date + 1' }} as export_date,
        {{ churn.add_days('export_date', -90) }} as recent_date
    from {{ ref('churn', 'int_churn__coverage') }}
),

subscriptions as (
    select
        billing.customer_id,
        billing.started_at,
        case when billing.ended_at < coverage.export_date then billing.ended_at end as ended_at,
        billing.plan,
        billing.monthly_amount,
        billing.term_months,
        billing.is_paid
    from {{ ref('churn', 'int_churn__billing_rows') }} as billing
    cross join coverage
),

customers as (
    select
        customer_id,
        bool_or(is_paid) as has_paid,
        count(ended_at) = count(*) as has_left,
        max(ended_at) filter (where is_paid) as last_paid_at,
        bool_or(is_paid and ended_at is null) as is_paying
    from subscriptions
    group by customer_id
),

cells as (
    {% for role, feature in features.items() %}
        select
            '{{ role }}' as role,
            '{{ feature }}' as feature,
            {% if role == 'plan' %}
                coalesce(plan, 'empty') as value,
            {% else %}
                case when {{ role }} is null then 'empty' end as value,
            {% endif %}
            customer_id,
            started_at,
            ended_at
        from subscriptions
        where is_paid and {{ not churn.is_listed(feature, 'allow_features') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- A retired plan has no holders either, but nobody has started it lately, and few of the latest leavers were on it.
holders as (
    select
        cells.role,
        cells.feature,
        cells.value,
        count(distinct cells.customer_id) as customers,
        count(distinct cells.customer_id) filter (where cells.ended_at is null) as still_on_it,
        count(distinct cells.customer_id) filter (where not customers.is_paying) as leavers,
        count(distinct cells.customer_id) filter (
            where
            not customers.is_paying
            and cells.ended_at = customers.last_paid_at
            and cells.ended_at >= coverage.recent_date
        ) as recent_leavers,
        bool_or(cells.started_at >= coverage.recent_date) as was_started_lately
    from cells
    inner join customers on cells.customer_id = customers.customer_id
    cross join coverage
    where cells.value is not null
    group by cells.role, cells.feature, cells.value
),

everyone as (
    select
        count(*) filter (where customers.is_paying) as paying,
        count(*) filter (where not customers.is_paying and customers.last_paid_at >= coverage.recent_date)
            as recent_leavers,
        count(*) filter (where customers.has_paid and not customers.is_paying) as paid_leavers,
        count(*) filter (where customers.has_left and not customers.has_paid) as unpaid_leavers
    from customers
    cross join coverage
)

select
    'error' as severity,
    holders.role as subject,
    'In churn_subscriptions, ' || holders.role || ' is ' || holders.value || ' for ' || holders.customers
    || ' customers, of whom ' || holders.leavers || ' have left. It seems to be overwritten on cancelling, which tells'
    || ' the past who would leave. Supply it as it was billed, or switch it off with churn_subscriptions_columns: {'
    || holders.role || ': null}. If it is as billed, list ' || holders.feature || ' in churn_allow_features.' as message
from holders
cross join everyone
where
    everyone.paying >= 20
    and holders.customers >= 20
    and (
        (regexp_extract(lower(holders.value), '{{ words }}', 0) <> '' and holders.leavers >= 0.5 * holders.customers)
        or (
            holders.still_on_it = 0
            and holders.leavers >= 0.7 * holders.customers
            and holders.was_started_lately
            and holders.recent_leavers >= greatest(0.15 * everyone.recent_leavers, 5)
        )
    )

union all
select
    'error' as severity,
    'monthly_amount' as subject,
    'In churn_subscriptions, ' || unpaid_leavers || ' of the ' || (unpaid_leavers + paid_leavers) || ' customers who'
    || ' have left never paid. If monthly_amount is set to 0 on cancelling, supply it as it was billed, or switch it'
    || ' off with churn_subscriptions_columns: {monthly_amount: null}.' as message
from everyone
where paying >= 20 and unpaid_leavers >= 20 and paid_leavers < 5
