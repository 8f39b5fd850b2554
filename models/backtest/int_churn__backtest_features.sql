-- The same feature SQL that the gates replay, at the backtest's snapshots.
{{ config(enabled=churn.has_backtest()) }}

select * from (
    {{ churn.features(churn.history_inputs(), ref('churn', 'int_churn__backtest_cohort'), churn.feature_plan()) }}
) as features
