models:
  - name: churn_ranking_comparison
    description: >-
      One row per way of ranking held-out customers, with what a list of full capacity would have reached. It is drawn
      without the filter.
    config:
      meta:
        row_order: ranking
    columns:
      - name: ranking
        data_type: string
        description: default (as the shortlist is ranked), probability or value.
      - name: split
        data_type: string
        description: The held-out rows, which are validation, test or representative.
      - name: snapshot_date
        data_type: date
        description: The date at which the prediction is made. Null for a labelled table without churn_as_of.
      - name: customers_contacted
        data_type: bigint
        description: The length of the list.
      - name: churners_reached
        data_type: bigint
        description: How many on it churned.
      - name: churner_spend_reached
        data_type: double
        description: Their spend in the year before the snapshot, or their value where there is no spend.
      - name: churner_spend_share
        data_type: double
        description: That spend as a share of all churners' spend.
