models:
  - name: base_churn__recorded_scores
    description: One row per customer and recorded date at which they were scored. Read afresh by every build.

  - name: base_churn__recorded_listings
    description: One row per customer and recorded date at which they were listed, in either arm.
