{{ config(enabled=churn.is_dated()) }}

with coverage as (
    select
        *,
        -- Whole weeks keep the weekday. Four apart suit a month's horizon; closer ones would repeat the same labels.
        7 * least(ceil(horizon_days / 7), greatest(4, floor(horizon_days / 28))) as step_days
    from {{ ref('churn', 'int_churn__coverage') }}
),

-- Two plans: one keeps clear of declared closures too, and the other serves where that leaves too little.
usable as (
    select
        possible.*,
        plans.n as plan
    from {{ ref('churn', 'int_churn__possible_snapshots') }} as possible
    inner join {{ churn.numbers(1, 2) }} as plans on plans.n = 2 or not possible.is_in_closure
    where not possible.is_in_outage
),

-- Each split waits for the labels of the one before.
test as (
    select
        usable.plan,
        max(usable.snapshot_date) as snapshot_date
    from usable
    inner join coverage on usable.label_final_date <= coverage.as_of_date
    group by usable.plan
),

{% for split, next_split in [('validation', 'test'), ('train', 'validation')] %}
    {{ split }} as (
        select
            usable.plan,
            max(usable.snapshot_date) as snapshot_date
        from usable
        inner join {{ next_split }} as later
            on usable.plan = later.plan and usable.label_final_date <= later.snapshot_date
        -- A short log may train on one snapshot that has only half an active window behind it.
        where 2 * usable.history_days >= usable.active_days
        group by usable.plan
    ),
{% endfor %}

earlier_train as (
    select
        usable.plan,
        usable.snapshot_date
    from usable
    inner join train on usable.plan = train.plan and usable.snapshot_date < train.snapshot_date
    cross join coverage
    where
        usable.history_days >= usable.active_days
        and (
            coverage.period_months is not null
            or {{ churn.days_between('usable.snapshot_date', 'train.snapshot_date') }} % coverage.step_days = 0
        )
    qualify row_number() over (partition by usable.plan order by usable.snapshot_date desc) <= 5
),

planned as (
    {% for name in ['test', 'validation', 'train', 'earlier_train'] %}
        select
            '{{ name | replace("earlier_", "") }}' as split,
            plan,
            snapshot_date
        from {{ name }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    split,
    snapshot_date
from planned
where plan = (select min(train.plan) from train)
