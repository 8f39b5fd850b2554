{{ config(enabled=churn.is_dated() and churn.has_input('churn_customers')) }}

{% set catalog = ref('churn', 'int_churn__feature_catalog') %}
{% set attributes = churn.fetch(catalog, 'feature, label',
    "origin like 'given%' and kind = 'number' and user_choice is null and dropped_because is null") %}
{% set statistics = {
    'row_count': 'number of rows', 'day_count': 'number of active days', 'amount': 'total amount',
    'mean_amount': 'average amount', 'last_day': 'time since the last row',
} %}

with sampled as (
    select examples.*
    from {{ ref('churn', 'churn_examples') }} as examples
    where
        examples.snapshot_date = (
            select max(calendar.snapshot_date) from {{ ref('churn', 'int_churn__calendar') }} as calendar
            where calendar.split = 'train'
        )
        and {{ attributes | length }} > 0
    order by md5(examples.customer_id)
    limit 2000
),

attributes as (
    {% for attribute in attributes %}
        select
            customer_id,
            {{ churn.text(attribute.label) }} as label,
            cast({{ churn.quoted(attribute.feature) }} as double) as value
        from sampled
        union all
    {% endfor %}
    select
        cast(null as string) as customer_id,
        cast(null as string) as label,
        cast(null as double) as value
),

history as (
    {% if churn.has_events() %}
        select
            customer_id,
            coalesce({{ churn.event_role('event_type', 'string') }}, 'other') as event_type,
            event_date as row_date,
            {{ churn.event_role('amount', 'double') }} as amount
        from {{ ref('churn', 'int_churn__events') }}
    {% endif %}
    {{ 'union all' if churn.has_events() and churn.has_subscriptions() }}
    {% if churn.has_subscriptions() %}
        select
            customer_id,
            'billing' as event_type,
            cast(started_at as date) as row_date,
            monthly_amount as amount
        from {{ ref('churn', 'int_churn__subscriptions') }}
    {% endif %}
),

aged as (
    select
        history.customer_id,
        history.amount,
        case when scopes.n = 0 then '' else history.event_type end as event_type,
        {{ churn.days_between('sampled.snapshot_date', 'history.row_date') }} as day
    from history
    inner join sampled on history.customer_id = sampled.customer_id
    cross join {{ churn.numbers(0, 1) }} as scopes
),

-- Over all rows and over each type's, as it stood at the snapshot and as it stands today.
totals as (
    select
        customer_id,
        event_type,
        {% for moment, condition in {'then': 'day < 0', 'today': 'true'}.items() %}
            cast(count(*) filter (where {{ condition }}) as double) as row_count_{{ moment }},
            cast(count(distinct case when {{ condition }} then day end) as double) as day_count_{{ moment }},
            {{ churn.exact_sum('amount', condition) }} as amount_{{ moment }},
            {{ churn.exact_sum('amount', condition) }} / nullif(count(amount) filter (where {{ condition }}), 0)
                as mean_amount_{{ moment }},
            cast(max(day) filter (where {{ condition }}) as double) as last_day_{{ moment }},
        {% endfor %}
        min(min(day)) over (partition by customer_id) as first_day
    from aged
    group by customer_id, event_type
),

-- A CRM's totals go back further than the log. Those of the newer half of the customers do not.
paired as (
    {% for name, wording in statistics.items() %}
        select
            attributes.label,
            totals.event_type,
            '{{ wording }}' as wording,
            halves.n as is_newer_only,
            attributes.value,
            totals.{{ name }}_then as value_then,
            totals.{{ name }}_today as value_today
        from totals
        inner join attributes on totals.customer_id = attributes.customer_id
        inner join {{ churn.numbers(0, 1) }} as halves
            on halves.n = 0 or totals.first_day > (select median(everyone.first_day) from totals as everyone)
        where attributes.value is not null and totals.{{ name }}_then is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

ranked as (
    select
        label,
        event_type,
        wording,
        {% for name in ['value', 'value_then', 'value_today'] %}
            (
                percent_rank() over (partition by label, event_type, wording, is_newer_only order by {{ name }})
                + cume_dist() over (partition by label, event_type, wording, is_newer_only order by {{ name }})
            ) as {{ name }},
        {% endfor %}
        is_newer_only
    from paired
),

correlated as (
    select
        label,
        event_type,
        wording,
        {% for name, first, second in [
            ('with_today', 'value', 'value_today'), ('with_then', 'value', 'value_then'),
            ('then_with_today', 'value_then', 'value_today'),
        ] %}
            covar_pop({{ first }}, {{ second }}) / nullif(stddev_pop({{ first }}) * stddev_pop({{ second }}), 0)
                as {{ name }},
        {% endfor %}
        count(*) as customers
    from ranked
    group by label, event_type, wording, is_newer_only
),

-- How closely the attribute follows what came after the snapshot, once what was known then is allowed for.
partialled as (
    select
        *,
        abs(with_today - with_then * then_with_today)
        / sqrt((1 - with_then * with_then) * (1 - then_with_today * then_with_today)) as hindsight
    from correlated
    where customers >= 40 and greatest(abs(with_then), abs(then_with_today)) < 0.995
)

select
    'error' as severity,
    label as subject,
    'The attribute ' || label || ' looks like today''s ' || wording
    || case when event_type in ('', 'other') then '' else ' (' || event_type || ')' end
    || ': its rank correlation with that is ' || round(abs(with_today), 2) || ', against ' || round(abs(with_then), 2)
    || ' with the same figure at the training snapshot. It tells the past who stayed.'
    || ' List it in churn_exclude_features or, if it was truly known beforehand, in churn_allow_features.' as message
from partialled
where hindsight > 0.8 + 1 / sqrt(customers) and abs(with_today) > abs(with_then)
qualify row_number() over (partition by label order by round(hindsight, 6) desc, event_type asc, wording desc) = 1
