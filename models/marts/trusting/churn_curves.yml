models:
  - name: churn_curves
    description: >-
      One row per point of the ROC and precision-recall curves of the champion and the one-column rule, on test and
      representative rows. A curve has at most 201 points.
    config:
      meta:
        row_order: split, snapshot_date, model_name, customers_flagged
    columns:
      - name: model_name
        data_type: string
        description: The champion, or one_column.
      - name: is_champion
        data_type: boolean
        description: Whether this is the recipe that scores the shortlist.
      - name: split
        data_type: string
        description: The held-out rows, which are test or representative.
      - name: snapshot_date
        data_type: date
        description: The date at which the prediction is made. Null for a labelled table without churn_as_of.
      - name: threshold
        data_type: double
        description: Customers with this churn_probability or more are flagged.
      - name: customers_flagged
        data_type: bigint
        description: How many that is.
      - name: recall
        data_type: double
        description: The share of churners who are flagged, which is the true positive rate.
      - name: false_positive_rate
        data_type: double
        description: The share of those who stayed who are flagged.
      - name: flagged_churn_rate
        data_type: double
        description: The share of those flagged who churned, which is the precision.
