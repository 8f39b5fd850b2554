{{ config(enabled=churn.is_dated()) }}

{% do churn.stop_on_errors(ref('churn', 'gate_churn__inputs'), ref('churn', 'gate_churn__history')) %}

{{ churn.population(churn.history_inputs(), churn.built_calendar()) }}
