models:
  - name: churn_end_reasons
    description: One row per labelled snapshot and reason for which subscribers held nothing when the horizon ended.
    config:
      meta:
        row_order: snapshot_date, end_reason
    columns:
      - name: split
        data_type: string
        description: train, validation or test.
      - name: snapshot_date
        data_type: date
        description: The date at which the prediction is made.
      - name: end_reason
        data_type: string
        description: As the input gives it. Null where it gives none.
      - name: is_churn
        data_type: boolean
        description: False for a reason in churn_ignored_end_reasons.
      - name: customers
        data_type: bigint
        description: How many ended for this reason, among those who had given no notice by the snapshot.
      - name: share_of_population
        data_type: double
        description: Their share of the snapshot's customers. The shares that are churn add up to its churn rate.
