models:
  - name: int_churn__reference_values
    description: One row per sampled test customer and feature in use, and one for their score.

  - name: int_churn__live_values
    description: One row per sampled live customer and feature in use, and one for their score.
