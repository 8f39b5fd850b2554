models:
  - name: int_churn__listed_rows
    description: >-
      Only listed customers get reasons: SHAP costs many times what a score does.

  - name: int_churn__reasons
    description: >-
      One row per listed customer and part of their score or reason. reason_rank is null for a part that is no reason.

  - name: int_churn__reason_terms
    description: One row, with the ordinary customer's risk and value, and the units that reasons are written in.

  - name: int_churn__what_if_scores
    description: One row per entry of churn_what_if and scored customer.

  - name: int_churn__live_values
    description: One row per sampled live customer and feature in use, and one for their score.

  - name: int_churn__list_filter
    description: One row per scored customer who meets churn_list_filter. A null does not meet it.

  - name: int_churn__kept_off
    description: One row per customer whom no new list may hold, with the first cause.

  - name: gate_churn__list
    description: churn_capacity names real segments, and churn_list_filter lets somebody through.
    config:
      post_hook: "{{ churn.log_findings(this) }}"
    data_tests: [churn.has_no_errors]

  - name: int_churn__listed
    description: >-
      Who is on the shortlist: those worth contacting and free to be, best first, until contacts fill the capacity
      or the budget, with the arm and offer that each drew. A recorded date that is run again keeps the list that it had.

  - name: int_churn__live_scores
    description: One row per customer to score, with the champion's probability.

  - name: int_churn__tested_revenue
    description: The forecasts of the revenue model's test snapshot, less those of today's shared ids.

  - name: int_churn__valued_scores
    description: >-
      The champion's scores, with what is at stake: today's customers, and the held-out rows that try the rules of money
      out. revenue_if_kept is over the horizon, which is how long a discount runs.

  - name: int_churn__priced_scores
    description: One row per valued score, priced and ranked at its best offer, whatever the budget.

  - name: gate_churn__stored_model
    description: A build that scores without training has the features that the stored model was trained on.
    config:
      post_hook: "{{ churn.log_findings(this) }}"
    data_tests: [churn.has_no_errors]

  - name: int_churn__live_examples
    description: One row per customer to score, with today's features and context.

  - name: int_churn__live_rows
    description: The same as the Python models read them.

  - name: int_churn__scores
    description: One row per scored customer, with their rank by risk.

  - name: int_churn__shortlist
    description: One row per listed customer, with their reasons.

  - name: int_churn__all_findings
    description: One row per finding of any gate, those of scoring included.

  - name: int_churn__drift
    description: One row for the score, and one per feature in use, with how far it has moved since the test.

  - name: gate_churn__drift
    description: A stored model scores only customers like those that it was tested on.
    config:
      post_hook: "{{ churn.log_findings(this) }}"
    data_tests: [churn.has_no_errors]

  - name: int_churn__notices
    description: One row per paying customer who had given notice by the as-of date.

  - name: int_churn__renewals
    description: One row per scored subscriber, with the day on which their main subscription's term ends.

  - name: int_churn__leavers
    description: >-
      One row per subscriber whom no list may hold: they have given notice, have just ended, or closed their account.

  - name: int_churn__live_revenue
    description: One row per scored customer, with the revenue expected and the gap that a churn would make in it.
    config:
      enabled: "{{ (var('churn_table', none) is none) | as_bool }}"
