models:
  - name: int_churn__findings
    description: Every gate's findings. A view, so that the steps that read it never act on an earlier run's verdict.

  - name: int_churn__model_rows
    description: >-
      The examples as the Python models read them: context, and the features as doubles and text.

  - name: int_churn__models
    description: One row per recipe and stage of fitting, with the stored model.
