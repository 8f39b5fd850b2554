models:
  - name: base_churn__recorded_scores
    description: One row per customer and recorded date at which they were scored. Read afresh by every build.

  - name: base_churn__recorded_listings
    description: One row per customer and recorded date at which they were listed, in either arm.

  - name: int_churn__recording
    description: One row. Whether this build is a preview, records a new date, or repeats a recorded one.

  - name: int_churn__new_entry
    description: One row per customer that this build adds to the record. Empty unless it records a new date.
