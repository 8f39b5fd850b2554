models:
  - name: int_churn__billing_lines
    description: >-
      One row per row of the input, whatever its date: whether it is paid, and its end as the first moment that it does not
      cover. stated_end_at is the end as the input wrote it. copy_number tells equal lines apart.

  - name: int_churn__credits
    description: One row per credit line, with the line_number of the charge that it is set against.

  - name: int_churn__billing_rows
    description: >-
      One row per charge and stretch of time at one amount, net of credits. period_started_at is when its billing period
      began, which is before started_at after a change in mid-period. charged_amount is before discounts.

  - name: int_churn__billing_days
    description: >-
      One row per customer and day on which a paid row starts or ends. gap_days is how long they then hold none, and null
      if no later row is known.

  - name: int_churn__plan_terms
    description: >-
      One row per plan, term and day: how many full periods of that length were seen to be renewed that day. Empty where
      each row is a whole subscription.

  - name: int_churn__billing_rhythm
    description: One row. Where most periods end on one day of the month or quarter, that day, and whether all do.

  - name: int_churn__billing_shortfall
    description: One row. The day from which renewals or new rows fall far short of the usual, if there is one.

  - name: int_churn__billing_as_of
    description: One row. The first day that billing, or the events beside it, do not fully cover.

  - name: int_churn__billing_windows
    description: One row. The horizon and the grace period, and where each came from.

  - name: int_churn__billing_holes
    description: >-
      One row per stretch of days in which far more customers than usual hold nothing, give no reason and later return, as
      when invoices are missing. end_date is the first day after it.

  - name: int_churn__signup_lull
    description: At most one row. The day after which sign-ups all but stop, though periods are still renewed.

  - name: int_churn__subscriptions
    description: The billing rows that this run may see, with no start, end or notice from the as-of date on.

  - name: gate_churn__billing
    description: Billing rows are in order, and whole up to the as-of date.
    config: &logged
      post_hook: "{{ churn.log_findings(this) }}"
    data_tests: [churn.has_no_errors]

  - name: gate_churn__overwritten_billing
    description: No plan, price or term was overwritten when its customer left.
    config: *logged
    data_tests: [churn.has_no_errors]
