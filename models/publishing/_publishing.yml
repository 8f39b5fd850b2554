models:
  - name: churn_published
    description: One row per file written. Records the list if asked, then puts the outputs in place.

  - name: int_churn__mart_columns
    description: One row per published column, with the descriptions from its mart's YAML.
