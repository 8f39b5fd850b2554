models:
  - name: int_churn__environment
    description: One row, with the versions that this run used.

  - name: int_churn__library
    description: One row. Fails with the install command where churn_ml is missing or of another version.

  - name: int_churn__settings
    description: >-
      One row: the checked settings, as JSON for the Python models, which cannot call var(), and which build this is.
