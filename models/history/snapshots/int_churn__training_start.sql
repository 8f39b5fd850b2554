-- Every table of training follows this one, so data that a gate refuses leaves the stored model as it is.
{% do churn.stop_on_errors(churn.gates('data')) %}

select
    settings.build_id,
    {% if churn.is_dated() %}
        coverage.horizon_days,
        coverage.active_days,
        coverage.value_days,
    {% endif %}
    recording.as_of_date
from {{ ref('churn', 'int_churn__settings') }} as settings
cross join {{ ref('churn', 'int_churn__recording') }} as recording
{% if churn.is_dated() %}
    cross join {{ ref('churn', 'int_churn__coverage') }} as coverage
{% endif %}
