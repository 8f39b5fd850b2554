unit_tests:
  - name: a_tie_between_the_classes_counts_as_half
    model: int_churn__metrics
    config: &when_asked
      enabled: "{{ var('churn_unit_tests', false) | as_bool }}"
    given:
      - input: ref('churn', 'int_churn__score_steps')
        format: csv
        rows: |
          score,step_churners,step_stayers,churners_through,stayers_through,all_churners,all_stayers
          0.75,1,0,1,0,2,2
          0.5,1,1,2,1,2,2
          0.25,0,1,2,2,2,2
    expect:
      rows: [{customers: 4, roc_auc: 0.875, brier: 0.15625, top_decile_lift: 2, top_decile_lift_ceiling: 2}]

  - name: equal_risks_are_ranked_by_a_key_that_never_sees_the_label
    model: int_churn__scores
    config: *when_asked
    given:
      - input: ref('churn', 'int_churn__priced_scores')
        rows:
          - {split: live, customer_id: a, churn_probability: 0.5, sort_key: z, customers: 3}
          - {split: live, customer_id: b, churn_probability: 0.5, sort_key: y, customers: 3}
          - {split: live, customer_id: c, churn_probability: 0.9, sort_key: z, customers: 3}
          - {split: test, customer_id: d, churn_probability: 1, sort_key: x, customers: 1}
      - input: ref('churn', 'int_churn__models')
        rows: [{stage: live}]
    expect:
      rows:
        - {customer_id: c, risk_rank: 1, risk_decile: 1}
        - {customer_id: b, risk_rank: 2, risk_decile: 4}
        - {customer_id: a, risk_rank: 3, risk_decile: 7}
