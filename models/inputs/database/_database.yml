models:
  - name: int_churn__restoring
    description: One row, with what the restoring needs to know. It comes before the settings, which check the stored model.
    config:
      enabled: &has_database "{{ var('churn_database_schema', none) is not none }}"

  - name: int_churn__restored_tables
    description: One row per table of training that a scoring-only build brought back from the database.
    config:
      enabled: *has_database
