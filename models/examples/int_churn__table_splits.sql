{% do ref('churn', 'int_churn__training_start') %}
{{ config(enabled=not churn.is_dated()) }}

with digested as (
    select
        customer_id,
        churned,
        split as given_split,
        {% if churn.table_has_ids() %}
            md5(customer_id) as digest
        {% else %}
            md5(concat_ws(
                '|', value
                {%- for column in churn.table_columns() -%}
                    , coalesce(cast({{ churn.quoted(column.source) }} as string), '')
                {%- endfor %}
            )) as digest
        {% endif %}
    from {{ ref('churn', 'stg_churn__table') }}
),

-- Rows without ids can be identical. A few may be copies, and stay together. A common row is spread over the splits.
keyed as (
    select
        customer_id,
        churned,
        case
            when churned is null or given_split = 'live' then 'live'
            else coalesce(given_split, 'train')
        end as given_split,
        md5(digest || case
            when count(*) over (partition by digest) <= 10 then 1
            else row_number() over (partition by digest, churned, given_split order by customer_id)
        end) as sort_key
    from digested
),

shares as (
    select
        case when bool_or(given_split = 'test') then 0 else 0.2 end as test_share,
        case when bool_or(given_split = 'validation') then 0 else 0.2 end as validation_share
    from keyed
),

ranked as (
    {{ churn.ranked(
        'keyed', ['given_split', 'churned'], ['-' ~ churn.digest_fraction('sort_key')], 'sort_key asc',
        rank='place', totals={'places': 'count(*)'}
    ) }}
),

placed as (
    select
        ranked.*,
        shares.*,
        (ranked.place - 0.5e0) / ranked.places as position
    from ranked
    cross join shares
),

assigned as (
    select
        customer_id,
        sort_key,
        case when given_split <> 'live' then churned end as churned,
        case
            when given_split <> 'train' then given_split
            when position < test_share then 'test'
            when position < test_share + (1 - test_share) * validation_share then 'validation'
            else 'train'
        end as split,
        {{ churn.date_literal(churn.setting('as_of')) }} as snapshot_date
    from placed
)

{{ churn.with_fitted_sample('assigned') }}
