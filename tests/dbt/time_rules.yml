unit_tests:
  - name: the_active_window_ends_as_the_snapshot_begins
    model: int_churn__population
    config: &when_asked
      enabled: "{{ var('churn_unit_tests', false) | as_bool }}"
    given:
      - input: ref('churn', 'int_churn__calendar')
        rows: [{snapshot_date: 2024-03-01, cutoff_date: 2024-03-01, active_days: 30}]
      - input: ref('churn', 'int_churn__events')
        format: csv
        rows: |
          customer_id,event_date,known_date,is_activity
          too_early,2024-01-30,2024-01-30,true
          first_day,2024-01-31,2024-01-31,true
          last_day,2024-02-29,2024-02-29,true
          too_late,2024-03-01,2024-03-01,true
          recorded_late,2024-02-20,2024-03-01,true
          passive,2024-02-20,2024-02-20,false
    expect:
      rows: [{customer_id: first_day}, {customer_id: last_day}]

  - name: only_a_final_window_gives_a_label
    model: int_churn__labels
    config: *when_asked
    given:
      - input: ref('churn', 'int_churn__calendar')
        rows:
          - {snapshot_date: 2024-03-01, horizon_days: 30, is_label_final: true}
          - {snapshot_date: 2024-03-20, horizon_days: 30, is_label_final: false}
      - input: ref('churn', 'int_churn__population')
        rows:
          - {customer_id: back_on_the_last_day, snapshot_date: 2024-03-01}
          - {customer_id: back_a_day_late, snapshot_date: 2024-03-01}
          - {customer_id: back_a_day_late, snapshot_date: 2024-03-20}
      - input: ref('churn', 'int_churn__events')
        rows:
          - {customer_id: back_on_the_last_day, event_date: 2024-03-30, is_activity: true}
          - {customer_id: back_a_day_late, event_date: 2024-03-31, is_activity: true}
    expect:
      rows:
        - {customer_id: back_on_the_last_day, snapshot_date: 2024-03-01, churned: false}
        - {customer_id: back_a_day_late, snapshot_date: 2024-03-01, churned: true}

  - name: a_label_waits_for_late_rows
    model: int_churn__calendar
    config: *when_asked
    given:
      - input: ref('churn', 'int_churn__coverage')
        rows: [{as_of_date: 2024-06-15, horizon_days: 30, late_days: 2, blind_days: 2}]
      - input: ref('churn', 'int_churn__default_snapshots')
        rows: [{split: test, snapshot_date: 2024-05-15}, {split: train, snapshot_date: 2024-05-14}]
      - {input: "ref('churn', 'int_churn__training_start')", rows: []}
    expect:
      rows:
        - {split: live, snapshot_date: 2024-06-15, cutoff_date: 2024-06-13, is_label_final: false}
        - {split: test, snapshot_date: 2024-05-15, cutoff_date: 2024-05-13, is_label_final: false}
        - {split: train, snapshot_date: 2024-05-14, cutoff_date: 2024-05-12, is_label_final: true}

  - name: each_split_waits_for_the_one_before_and_keeps_clear_of_an_outage
    model: int_churn__default_snapshots
    config: *when_asked
    given:
      - input: ref('churn', 'int_churn__coverage')
        rows: [{as_of_date: 2024-06-15, horizon_days: 30}]
      - input: ref('churn', 'int_churn__possible_snapshots')
        format: csv
        rows: |
          snapshot_date,label_final_date,active_days,history_days,is_in_outage,is_in_closure
          2024-05-15,2024-06-16,30,135,false,false
          2024-05-14,2024-06-15,30,134,false,false
          2024-04-13,2024-05-15,30,103,false,false
          2024-04-12,2024-05-14,30,102,false,false
          2024-03-11,2024-04-12,30,70,true,false
          2024-03-04,2024-04-05,30,63,false,false
          2024-02-12,2024-03-15,30,42,false,false
          2024-02-05,2024-03-08,30,35,false,false
          2024-01-08,2024-02-09,30,7,false,false
    expect:
      rows:
        - {split: test, snapshot_date: 2024-05-14}
        - {split: validation, snapshot_date: 2024-04-12}
        - {split: train, snapshot_date: 2024-03-04}
        - {split: train, snapshot_date: 2024-02-05}
