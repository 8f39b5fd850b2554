models:
  - name: int_churn__model_rows
    description: >-
      The examples as the Python models read them: context, and the features as doubles and text.

  - name: int_churn__models
    description: One row per recipe and stage of fitting, with the stored model.

  - name: int_churn__stored_model
    description: >-
      One row: what the live model was trained on and with. A scoring-only build is held against it.
