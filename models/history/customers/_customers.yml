models:
  - name: int_churn__customer_spans
    description: One row per customer and event type, with how many events there are and between which days.

  - name: int_churn__shared_ids
    description: One row per id that holds far too much of the log to be one customer.

  - name: int_churn__segments
    description: One row per customer there has ever been, with their last segment before the as-of date, or unknown.

  - name: int_churn__opt_outs
    description: One row per id in churn_do_not_contact, and how it matches the customers.

  - name: gate_churn__opt_outs
    description: The do-not-contact list names customers of this data.
    config: &logged
      post_hook: "{{ churn.log_findings(this) }}"
    data_tests: [churn.has_no_errors]

  - name: gate_churn__events
    description: Rows that share an event_id are copies, ids keep their spelling, and no event that ends the relationship passes for another.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__record
    description: The record goes with the data, and a build that records is fit to.
    config: *logged
    data_tests: [churn.has_no_errors]
