models:
  - name: churn_uplift_groups
    description: >-
      One row per offer and group of its trial: everyone, each fifth by risk, and each segment. Intervals and findings
      allow for the number of groups.
    config:
      meta:
        row_order: offer, grouped_by, group_name
    data_tests:
      - churn.has_key:
          name: key_of_churn_uplift_groups
          arguments: {key: "offer, grouped_by, group_name"}
    columns:
      - name: offer
        data_type: string
        description: The offer, by its name in churn_offers. Without that setting it is default, or a table's arm.
      - name: grouped_by
        data_type: string
        description: all, risk or segment.
      - name: group_name
        data_type: string
        description: The segment at the listing, or the fifth by risk, of which 1 is the riskiest.
      - name: least_probability
        data_type: double
        description: The lowest chance of churn in the group.
      - name: most_probability
        data_type: double
        description: The highest.
      - name: contacts
        data_type: bigint
        description: Those who had the offer.
      - name: controls
        data_type: bigint
        description: Those who could have had it, and were held out.
      - name: expected_reduction
        data_type: double
        description: The mean drop in churn expected by fits that did not see them. Null at the assumed stage.
      - name: churn_reduction
        data_type: double
        description: The drop in churn that was observed. Null with under 20 in an arm.
      - name: churn_reduction_low
        data_type: double
        description: The low end of its interval. The intervals of all groups hold together 95% of the time.
      - name: churn_reduction_high
        data_type: double
        description: The high end of that interval.
      - name: stands_out
        data_type: boolean
        description: Whether the drop differs from that of the other groups by more than chance allows.
