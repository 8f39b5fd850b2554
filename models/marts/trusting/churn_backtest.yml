models:
  - name: churn_backtest
    description: The recipe replayed at earlier dates, each trained on what was known then. One row per date.
    config:
      meta:
        row_order: snapshot_date
    columns:
      - name: snapshot_date
        data_type: date
        description: The date at which the replay predicts.
      - name: model_name
        data_type: string
        description: The champion that validation chose at that date.
      - name: fitted_rows
        data_type: bigint
        description: How many rows it was fitted on.
      - name: last_fitted_date
        data_type: date
        description: The newest snapshot among them.
      - name: customers
        data_type: bigint
        description: How many were scored. On a large log, a sample.
      - name: churners
        data_type: bigint
        description: How many of them churned.
      - name: mean_probability
        data_type: double
        description: The churn rate that was predicted.
      - name: churn_rate
        data_type: double
        description: The churn rate that was observed.
      - name: roc_auc
        data_type: double
        description: The champion's AUC.
      - name: roc_auc_low
        data_type: double
        description: The low end of its 95% interval.
      - name: roc_auc_high
        data_type: double
        description: The high end of that interval.
      - name: one_column_roc_auc
        data_type: double
        description: The AUC of the one-column rule, chosen at that date too.
      - name: roc_auc_gain
        data_type: double
        description: The champion's AUC less the rule's.
      - name: top_decile_lift
        data_type: double
        description: The champion's lift in the riskiest tenth.
      - name: one_column_top_decile_lift
        data_type: double
        description: The rule's lift.
      - name: top_decile_lift_ceiling
        data_type: double
        description: The most that lift could be at this churn rate.
      - name: roc_auc_mean
        data_type: double
        description: The mean of roc_auc over all dates.
      - name: roc_auc_sd
        data_type: double
        description: Its standard deviation over all dates. Null with one date.
      - name: roc_auc_gain_mean
        data_type: double
        description: The mean of roc_auc_gain over all dates.
      - name: roc_auc_gain_sd
        data_type: double
        description: Its standard deviation over all dates. Null with one date.
