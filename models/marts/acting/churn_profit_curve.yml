models:
  - name: churn_profit_curve
    description: >-
      One row per depth of the ranked list, for today's customers and for held-out rows. Figures are running totals.
      Today's leave out controls and those who are kept off the list. With capacity by segment, those who have a place
      come first, and then everyone else, best first. It knows no budget.
    config:
      meta:
        row_order: split, customers_contacted
    columns:
      - name: split
        data_type: string
        description: live, or the held-out rows that the ranking was tried on.
      - name: snapshot_date
        data_type: date
        description: The date at which the prediction is made. Null for a labelled table without churn_as_of.
      - name: customers_contacted
        data_type: bigint
        description: How far down the list this row reaches.
      - name: share_contacted
        data_type: double
        description: The same, as a share of those ranked.
      - name: is_capacity
        data_type: boolean
        description: Whether capacity ends here. With capacity by segment, this is the end of the list.
      - name: is_break_even
        data_type: boolean
        description: Whether this is the last contact with a positive expected profit.
      - name: expected_churners
        data_type: double
        description: The sum of their probabilities.
      - name: observed_churners
        data_type: bigint
        description: How many of them churned. Null for live rows.
      - name: value_at_risk
        data_type: double
        description: The sum of probability times value.
      - name: expected_profit
        data_type: double
        description: What contacting them should earn, each with their best offer. Null without money settings.
      - name: hindsight_profit
        data_type: double
        description: The same with outcomes in place of probabilities. The save rate is still assumed.
      - name: profit_saving_none
        data_type: double
        description: Expected profit at a save rate of 0, which is the cost of a campaign that saves nobody.
      - name: profit_saving_all
        data_type: double
        description: Expected profit at a save rate of 1. Other rates lie on the line between the two.
      - name: break_even_save_rate
        data_type: double
        description: The save rate at which contacting them earns nothing.
