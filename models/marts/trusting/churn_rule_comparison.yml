models:
  - name: churn_rule_comparison
    description: One row per test or representative snapshot, on whether the champion beats the one-column rule.
    config:
      meta:
        row_order: split, snapshot_date
    columns:
      - name: split
        data_type: string
        description: The held-out rows, which are test or representative.
      - name: snapshot_date
        data_type: date
        description: The date at which the prediction is made. Null for a labelled table without churn_as_of.
      - name: rule_feature
        data_type: string
        description: The feature that the rule ranks by, which is the best single one on the training rows.
      - name: champion_roc_auc
        data_type: double
        description: The champion's ROC-AUC.
      - name: rule_roc_auc
        data_type: double
        description: The rule's ROC-AUC on the same customers.
      - name: roc_auc_gain
        data_type: double
        description: The first less the second.
      - name: roc_auc_gain_low
        data_type: double
        description: The lower end of its 95% interval, by DeLong's paired method. Above 0, the champion is better.
      - name: roc_auc_gain_high
        data_type: double
        description: The upper end of that interval. Below 0, the rule is better.
