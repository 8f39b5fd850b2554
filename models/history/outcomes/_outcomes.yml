models:
  - name: int_churn__outcomes
    description: One row per recorded score whose window has closed, with what then happened.

  - name: int_churn__listing_revenue
    description: >-
      One row per recorded listing that the history can speak for, with the customer's revenue before and since. Empty
      where no input has amounts.

  - name: int_churn__comparisons
    description: >-
      One row per offer and recorded listing that could have drawn either it or the control, and drew one of the two.
      chance is that of the offer, between those two.
