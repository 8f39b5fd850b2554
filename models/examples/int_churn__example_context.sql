with described as (
    {% if churn.is_dated() %}
        select
            cohort.customer_id,
            cohort.snapshot_date,
            cohort.split,
            cohort.churned,
            cohort.sort_key,
            cohort.is_fitted,
            customers.stated_value,
            coalesce(customers.segment, {{ "'unknown'" if churn.setting('segment') else 'null' }}) as segment,
            coalesce(
                {{ '12 * features.monthly_amount,' if churn.has_subscriptions() }}
                {{ 'coalesce(features.spend_365, 0),' if 'amount' in churn.feature_plan().event_columns }}
                cast(null as double)
            ) as yearly_revenue,
            {% if churn.has_subscriptions() %}
                case when features.is_due then 'due' when not features.is_due then 'not_due' end as due_segment,
                'plan: ' || features.subscription_plan as plan_segment,
            {% else %}
                cast(null as string) as due_segment,
                cast(null as string) as plan_segment,
            {% endif %}
            {% if churn.has_events() %}
                case
                    when features.recency_days <= {{ churn.in_force('active_days') }} / 2 then 'recently_active'
                    else 'nearly_lapsed'
                end as recency_segment,
                case when features.active_days_total > 1 then 'repeat' else 'one_time' end as loyalty_segment
            {% else %}
                cast(null as string) as recency_segment,
                cast(null as string) as loyalty_segment
            {% endif %}
        from {{ ref('churn', 'int_churn__cohort') }} as cohort
        inner join {{ ref('churn', 'int_churn__features') }} as features
            on cohort.customer_id = features.customer_id and cohort.snapshot_date = features.snapshot_date
        left join {{ ref('churn', 'int_churn__customer_features') }} as customers
            on cohort.customer_id = customers.customer_id and cohort.snapshot_date = customers.snapshot_date
    {% else %}
        select
            splits.customer_id,
            splits.snapshot_date,
            splits.split,
            splits.churned,
            splits.sort_key,
            splits.is_fitted,
            given.value as stated_value,
            {{ churn.segment_of('given') }} as segment,
            cast(null as double) as yearly_revenue,
            cast(null as string) as due_segment,
            cast(null as string) as plan_segment,
            cast(null as string) as recency_segment,
            cast(null as string) as loyalty_segment
        from {{ ref('churn', 'int_churn__table_splits') }} as splits
        inner join {{ ref('churn', 'stg_churn__table') }} as given on splits.customer_id = given.customer_id
    {% endif %}
),

live as (
    select count(*) > 0 as has_rows
    from {{ ref('churn', 'int_churn__cohort' if churn.is_dated() else 'int_churn__table_splits') }}
    where split = 'live'
)

select
    described.*,
    -- A table in which every row has a label has no live rows. Those who are still customers are scored instead.
    case when live.has_rows then described.split = 'live' else not described.churned end as is_scored
from described
cross join live
