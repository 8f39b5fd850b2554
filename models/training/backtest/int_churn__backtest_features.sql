{{ config(enabled=churn.has_backtest()) }}

{% set stand_ins = dict(churn.history_inputs(), int_churn__cohort=ref('churn', 'int_churn__backtest_cohort')) %}

select * from ({{ churn.rerun('int_churn__features', stand_ins) }}) as features
