models:
  - name: churn_what_if
    description: One row per entry of churn_what_if and segment. Hypotheses, never churn prevented.
    config:
      meta:
        row_order: feature, segment
    columns:
      - name: feature
        data_type: string
        description: The feature, by the name that the input gives it.
      - name: value
        data_type: string
        description: The value given to every scored customer, all else unchanged.
      - name: segment
        data_type: string
        description: all, or top_decile for the riskiest tenth as they are now.
      - name: customers
        data_type: bigint
        description: How many customers the row covers.
      - name: mean_probability
        data_type: double
        description: Their mean churn_probability.
      - name: hypothetical_mean_probability
        data_type: double
        description: The same mean with the feature changed.
      - name: hypothetical_change
        data_type: double
        description: The second less the first.
      - name: caution
        data_type: string
        description: How to read the row.
