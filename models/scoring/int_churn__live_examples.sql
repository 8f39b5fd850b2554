{# A labelled table's rows need no working out, and may be too wide to copy. #}
{{ config(materialized='churn_light_view') if not churn.is_dated() }}

{% set example_rows = ref('churn', 'int_churn__example_rows') %}
{% set coverage = ref('churn', 'int_churn__coverage') if churn.is_dated() %}
{% set stand_ins = dict(churn.history_inputs(), int_churn__calendar='live_calendar') if churn.is_dated()
    else {'stg_churn__table': ref('churn', 'stg_churn__table')} %}

{% if not execute or churn.is_scoring_only() %}
    -- Training's tables stay as they are: their SQL runs again here, at the as-of date alone.
    {% if churn.is_dated() %}
        with live_calendar as (  -- noqa: ST03
            select
                'live' as split,
                coverage.as_of_date as snapshot_date,
                {{ churn.windows_at('coverage.as_of_date') }},
                false as is_label_final
            from {{ coverage }} as coverage
        )
    {% endif %}

    select * from ({{ churn.rerun('int_churn__example_rows', stand_ins) }}) as examples
    where is_scored
{% else %}
    select * from {{ example_rows }}
    where is_scored
{% endif %}
