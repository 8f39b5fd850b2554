models:
  - name: churn_snapshots
    description: One row per snapshot and split of churn_examples.
    config:
      meta:
        row_order: snapshot_date, split
    data_tests:
      - churn.has_key:
          name: key_of_churn_snapshots
          arguments: {key: "split, snapshot_date"}
    columns:
      - name: split
        data_type: string
        description: train, validation, test, representative or live.
      - name: snapshot_date
        data_type: date
        description: The date at which the prediction is made. Null for a labelled table without churn_as_of.
      - name: active_from_date
        data_type: date
        description: The first day of the active window.
      - name: label_until_date
        data_type: date
        description: The first day after the label window.
      - name: customers
        data_type: bigint
        description: How many examples it has. On a large log, train and validation are samples.
      - name: fitted_customers
        data_type: bigint
        description: How many of them models are fitted on.
      - name: churners
        data_type: bigint
        description: How many of them churned. Null for live rows.
      - name: churn_rate
        data_type: double
        description: The share of them who churned.
