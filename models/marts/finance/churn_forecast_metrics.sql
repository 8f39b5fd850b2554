{{ config(enabled=churn.is_dated()) }}

with tested as (
    select * from {{ ref('churn', 'int_churn__tested_revenue') }}
),

forecasts as (
    select
        tested.snapshot_date,
        methods.method,
        tested.actual_revenue,
        greatest(tested.actual_revenue, 0) as actual,
        case methods.method when 'model' then tested.expected_revenue else tested.past_revenue end as forecast
    from tested
    cross join (values ('model'), ('last period')) as methods (method)
),

placed as (
    select
        *,
        -- Ties share their places evenly, and the middle place is zero.
        {% for name in ['actual', 'forecast'] %}
            rank() over (partition by method order by {{ name }} asc)
            - rank() over (partition by method order by {{ name }} desc) as {{ name }}_place,
        {% endfor %}
        nullif(avg(actual) over (partition by method), 0) as mean_actual
    from forecasts
)

select
    method,
    snapshot_date,
    count(*) as customers,
    sum(actual * forecast_place) / nullif(sum(actual * actual_place), 0) as gini,
    case
        when max(mean_actual) > 0
            then
                1 - sum({{ churn.tweedie_deviance('actual', 'greatest(forecast, mean_actual / 1000)') }})
                / nullif(sum({{ churn.tweedie_deviance('actual', 'mean_actual') }}), 0)
    end as deviance_explained,
    sum(forecast) as expected_revenue,
    sum(actual_revenue) as actual_revenue
from placed
group by method, snapshot_date
