models:
  - name: churn_offers
    description: >-
      One row per offer: its terms, what has been learned of it, and its part in today's list.
    config:
      meta:
        row_order: customers_listed desc, offer
    data_tests:
      - churn.has_key:
          name: key_of_churn_offers
          arguments: {key: "offer"}
    columns:
      - name: offer
        data_type: string
        description: The offer, by its name in churn_offers. Without that setting it is default, or a table's arm.
      - name: stage
        data_type: string
        description: assumed, measured (one rate for all) or personal (the effect differs between customers).
      - name: contact_cost
        data_type: double
        description: Paid for every contact.
      - name: offer_cost
        data_type: double
        description: Paid for every contact who stays.
      - name: discount
        data_type: double
        description: The share given up of what a contact spends within the horizon.
      - name: assumed_save_rate
        data_type: double
        description: The save rate in the settings. Null where there is none.
      - name: measured_save_rate
        data_type: double
        description: >-
          The drop in churn in the effect model's trial, as a share of the churn predicted. Null while it is too
          small.
      - name: measured_save_rate_low
        data_type: double
        description: The low end of its 95% interval.
      - name: measured_save_rate_high
        data_type: double
        description: The high end of its 95% interval.
      - name: save_rate
        data_type: double
        description: The average rate that prices the list. It moves from the assumed one to the measured one.
      - name: save_worth
        data_type: double
        description: >-
          The share of a customer's value that saving them earns, from revenue by arm. Null until measured, and then
          all of it counts.
      - name: trial_contacts
        data_type: bigint
        description: Contacts with an outcome, when the model was last trained.
      - name: trial_controls
        data_type: bigint
        description: The controls that they were compared with.
      - name: evidence_of_differences
        data_type: double
        description: >-
          A Bayes factor for the effect differing between customers. The personal stage needs 10 for each offer.
      - name: listings_to_next_stage
        data_type: bigint
        description: >-
          About how many more listings need an outcome, at churn_control_share. Null at the last stage, or without
          controls.
      - name: larger_control_share
        data_type: double
        description: 0.3, or 0.5 where churn_control_share is already that large. Null from 0.5.
      - name: listings_at_larger_share
        data_type: bigint
        description: How many it would take at that share.
      - name: customers_not_learned
        data_type: bigint
        description: Scored customers who get the assumed or the cautious estimate.
      - name: customers_put_off
        data_type: bigint
        description: Scored customers whom it is expected to drive away. None of them is given it.
      - name: customers_listed
        data_type: bigint
        description: Contacts on the list who get it.
      - name: expected_cost
        data_type: double
        description: What they are expected to cost.
      - name: expected_profit
        data_type: double
        description: What they are expected to earn. Null without money settings, or if there are none.
