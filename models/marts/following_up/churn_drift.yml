models:
  - name: churn_drift
    description: How far today's customers have moved from those the model was tested on. One row for the score, and one per feature in use.
    config:
      meta:
        row_order: kind desc, psi desc, feature
    columns:
      - name: kind
        data_type: string
        description: score or feature.
      - name: feature
        data_type: string
        description: The feature as the user knows it, or churn_probability.
      - name: reference_date
        data_type: date
        description: The snapshot of the test rows. Null for a labelled table without churn_as_of.
      - name: snapshot_date
        data_type: date
        description: The as-of date. Null for a labelled table without churn_as_of.
      - name: reference_customers
        data_type: bigint
        description: How many test rows were compared, at most 5,000.
      - name: customers
        data_type: bigint
        description: How many of today's customers were compared, at most 5,000.
      - name: psi
        data_type: double
        description: The population stability index, over the test rows' deciles or categories, and missing values.
      - name: status
        data_type: string
        description: stable, shifted from a PSI of 0.1, or drifted from 0.25, where that is more than chance would give.
      - name: moves_with_calendar
        data_type: boolean
        description: Whether drift is to be expected of it, as of tenure, totals, or a recency that depends on the weekday.
