models:
  - name: churn_qini
    description: >-
      One row per offer, ranking and twentieth of its trial. Each listing is ranked by a fit that did not see it.
      Empty until an offer has outcomes in both arms.
    config:
      meta:
        row_order: offer, ranking, share_contacted
    data_tests:
      - churn.has_key:
          name: key_of_churn_qini
          arguments: {key: "offer, ranking, share_contacted"}
    columns:
      - name: offer
        data_type: string
        description: The offer, by its name in churn_offers. Without that setting it is default, or a table's arm.
      - name: ranking
        data_type: string
        description: learned, by the expected drop in churn, or risk, by the chance of churn.
      - name: share_contacted
        data_type: double
        description: The share of the trial's listings that would be contacted, from the top.
      - name: saved_share
        data_type: double
        description: The customers that this would save, as a share of all listings.
      - name: saved_share_low
        data_type: double
        description: The low end of its 95% interval.
      - name: saved_share_high
        data_type: double
        description: The high end of its 95% interval.
      - name: qini_area
        data_type: double
        description: >-
          The area between this ranking's curve and the straight line of a random one. The same on all its rows.
      - name: qini_area_low
        data_type: double
        description: The low end of its 95% interval.
      - name: qini_area_high
        data_type: double
        description: The high end of its 95% interval.
      - name: area_over_risk
        data_type: double
        description: That area less the one of ranking by risk, compared on the same listings.
      - name: area_over_risk_low
        data_type: double
        description: The low end of its 95% interval.
      - name: area_over_risk_high
        data_type: double
        description: The high end of its 95% interval.
      - name: listings
        data_type: bigint
        description: How many listings the trial has, in both arms.
