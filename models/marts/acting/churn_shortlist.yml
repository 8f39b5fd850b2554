models:
  - name: churn_shortlist
    description: >-
      One row per listed customer, best first. Contacts fill the capacity, and a recorded build adds controls.
      churn_list_columns follow customer_id.
    config:
      meta:
        row_order: priority
    data_tests:
      - churn.has_key:
          name: key_of_churn_shortlist
          arguments: {key: "customer_id"}
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as the input names them.
      - name: snapshot_date
        data_type: date
        description: The date at which the prediction is made. Null for a labelled table without churn_as_of.
      - name: priority
        data_type: bigint
        description: 1 is the first to contact.
      - name: churn_probability
        data_type: double
        description: The chance of churn within the horizon, calibrated and at the true churn rate.
      - name: customer_value
        data_type: double
        description: What losing the customer costs. Where no value or margin is given, the revenue at stake.
      - name: break_even_probability
        data_type: double
        description: The probability above which a contact pays. Null without money settings, or where none would pay.
      - name: expected_profit
        data_type: double
        description: What a contact should earn with this offer. Null without money settings.
      - name: arm
        data_type: string
        description: contact, or control for those held out to measure the campaign.
      - name: reason_1
        data_type: string
        description: Why the customer is listed, in words.
      - name: reason_2
        data_type: string
        description: The next reason, on another theme. Null where there is no other good one.
      - name: reason_3
        data_type: string
        description: The third reason, likewise.
      - name: renewal_date
        data_type: date
        description: When the subscriber's term ends. Null without subscriptions, or where no term is known.
      - name: last_active_date
        data_type: date
        description: The day of their last activity. Null without events.
      - name: segment
        data_type: string
        description: The customer's value of churn_segment, or unknown. Null where that is not set.
      - name: offer
        data_type: string
        description: The offer to give. Null for a control.
      - name: expected_cost
        data_type: double
        description: The contact, and the offer and discount if they stay. For a control, what they would have cost.
