models:
  - name: int_churn__offers
    description: >-
      One row per offer on today's list, with its terms. trial_name is its name in int_churn__effect_models, if it is there.

  - name: int_churn__live_effects
    description: One row per scored customer and offer that is past the assumed stage.

  - name: int_churn__save_worth
    description: >-
      One row per offer with measured revenue: what a customer whom it saves brings, as a share of what one brings who
      stays unaided.

  - name: int_churn__offer_options
    description: One row per valued score and offer, under the rules of money.

  - name: int_churn__candidates
    description: One row per customer who may be listed, and offer that they could be given.

  - name: int_churn__budget_price
    description: One row, with the least return that each unit spent must bring for the list to fit churn_budget.

  - name: int_churn__budget_plan
    description: One row per customer whom churn_budget should go to, with their offer. Empty where it does not bind.

  - name: gate_churn__offers
    description: Every offer can be priced, and a table's arms are a trial of today's offers.
    config:
      post_hook: "{{ churn.log_findings(this) }}"
    data_tests: [churn.has_no_errors]
