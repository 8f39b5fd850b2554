models:
  - name: int_churn__reference_values
    description: One row per sampled test customer and feature in use, and one for their score.

  - name: int_churn__banded_scores
    description: >-
      The final test of the champion and of the one-column rule, with scores rounded down to 0.002 in log-odds. That
      leaves a few thousand distinct scores to sort, however many customers there are.

  - name: int_churn__held_out_scores
    description: One row per model and validation, test or representative example.

  - name: int_churn__score_steps
    description: Held-out predictions by model, snapshot, segment and distinct score, from the top down.

  - name: int_churn__predictions
    description: One row per model and held-out example, with its label and segments.

  - name: int_churn__metrics
    description: One row per model, held-out snapshot and segment.

  - name: int_churn__deciles
    description: The rows of churn_deciles. They are worked out here, so that a scoring-only build need not.
