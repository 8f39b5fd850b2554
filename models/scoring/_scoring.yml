models:
  - name: int_churn__banded_scores
    description: >-
      The final test of the champion and of the one-column rule, with scores rounded down to 0.002 in log-odds. That
      leaves a few thousand distinct scores to sort, however many customers there are.

  - name: int_churn__held_out_scores
    description: One row per model and validation, test or representative example.

  - name: int_churn__listed
    description: >-
      Who is on the shortlist: those worth contacting and free to be, best first, until capacity is filled with
      contacts. A recorded date that is run again keeps the list that it had.

  - name: int_churn__live_scores
    description: One row per customer to score, with the champion's probability.

  - name: int_churn__priced_scores
    description: >-
      The champion's scores under the rules of money: today's customers, and the held-out rows that try those rules out.

  - name: int_churn__score_steps
    description: Held-out predictions by model, snapshot, segment and distinct score, from the top down.

  - name: int_churn__stored_model
    description: >-
      One row: what the live model was trained on and with. A scoring-only build is held against it. It waits for the
      marts, so that a build which stops halfway leaves no model beside another model's metrics.
