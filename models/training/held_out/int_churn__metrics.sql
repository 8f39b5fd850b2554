{{ churn.metrics(ref('churn', 'int_churn__score_steps'), 'model_name, is_champion, split, snapshot_date, segment') }}
