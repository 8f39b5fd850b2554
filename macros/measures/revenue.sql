{# The input whose amounts are revenue: 'subscriptions', 'events' or none. Known only once the inputs are read. #}
{% macro revenue_source() %}
    {% set sources = [] %}
    {% if churn.has_subscriptions() and 'monthly_amount' in churn.column_kinds(ref('churn', 'base_churn__subscriptions')) %}
        {% do sources.append('subscriptions') %}
    {% endif %}
    {% if churn.has_events() and 'amount' in churn.column_kinds(ref('churn', 'base_churn__events')) %}
        {% do sources.append('events') %}
    {% endif %}
    {{ return(sources[0] if sources else none) }}
{% endmacro %}


{# Aggregates int_churn__revenue, as `revenue`, over the days from `start` to before `end`. #}
{% macro revenue_between(start, end) -%}
    {%- set amount -%}
        {%- if churn.remembered('is_revenue_daily', churn.is_revenue_daily) -%}
            case when revenue.first_date >= {{ start }} and revenue.first_date < {{ end }} then revenue.daily_amount end
        {%- else -%}
            revenue.daily_amount * greatest({{ churn.days_in_common('revenue', start, end) }}, 0)
        {%- endif -%}
    {%- endset -%}
    coalesce({{ churn.exact_sum(amount) }}, 0)
{%- endmacro %}


{# Whether each row of int_churn__revenue is of one day, which makes sums over it much cheaper. #}
{% macro is_revenue_daily() %}
    {{ return(not churn.in_force('period_months') and churn.revenue_source() == 'events') }}
{% endmacro %}


{# The first day of the month that holds `day`, or of its quarter where the rows of `coverage` are quarterly. #}
{% macro period_start(day) -%}
    coalesce(
        {{ churn.add_months('coverage.as_of_date', '-coverage.period_months * ' ~ churn.period_of(day)) }},
        {{ churn.month_start(day) }}
    )
{%- endmacro %}


{% macro days_in_a_month() %}30.4375e0{% endmacro %}


{# Where the second window of a revenue label ends, beside `coverage`. It must reach past H to show what outlasts it. #}
{% macro follow_up_days() -%}
    case when coverage.value_days > coverage.horizon_days then coverage.value_days else 2 * coverage.horizon_days end
{%- endmacro %}


{% macro revenue_labels() %}
    {{ return([
        'early_revenue', 'early_visits', 'later_revenue', 'later_visits', 'last_revenue', 'past_revenue', 'actual_revenue'
    ]) }}
{% endmacro %}


{# With power 1.5, less a constant factor. It suits amounts that are often zero and sometimes very large. #}
{% macro tweedie_deviance(actual, forecast) -%}
    power(sqrt({{ actual }}) - sqrt({{ forecast }}), 2) / nullif(sqrt({{ forecast }}), 0)
{%- endmacro %}


{# The months from one row of int_churn__customer_months to the next. #}
{% macro months_in_a_period() %}
    {{ return(1 if churn.has_subscriptions() else churn.in_force('period_months') or 1) }}
{% endmacro %}
