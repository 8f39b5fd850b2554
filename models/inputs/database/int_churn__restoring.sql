select
    {{ churn.text(churn.setting('database_schema')) }} as database_schema,
    {{ churn.is_scoring_only() }} as is_scoring_only,
    {{ churn.text(tojson(churn.training_tables())) }} as training_tables
