# Users query these. A release may add columns, and must keep the ones here.
churn_backtest: >-
  snapshot_date model_name fitted_rows last_fitted_date customers churners mean_probability churn_rate roc_auc
  roc_auc_low roc_auc_high one_column_roc_auc roc_auc_gain top_decile_lift one_column_top_decile_lift
  top_decile_lift_ceiling roc_auc_mean roc_auc_sd roc_auc_gain_mean roc_auc_gain_sd
churn_campaign_results: >-
  source arm is_control customers customers_pending weeks retention_rate retention_gain retention_gain_low
  retention_gain_high measured_save_rate assumed_save_rate break_even_save_rate incremental_profit
  incremental_profit_low incremental_profit_high control_share planned_control_share has_planned_sizes verdict
  more_customers_needed more_weeks_needed
churn_checks: >-
  check_name check_kind description status message
churn_contacts: >-
  customer_id snapshot_date arm priority churn_probability customer_value is_value_vouched expected_profit
  model_id horizon_days late_days cooldown_days control_share assumed_save_rate offer_cost contact_cost
churn_contributions: >-
  customer_id feature value_number value_text contribution
churn_curves: >-
  model_name is_champion split snapshot_date threshold customers_flagged recall false_positive_rate
  flagged_churn_rate
churn_deciles: >-
  model_name is_champion split snapshot_date decile customers churners mean_raw_probability mean_probability
  churn_rate lift lift_ceiling cumulative_recall
churn_drift: >-
  kind feature reference_date snapshot_date reference_customers customers psi status
churn_feature_importance: >-
  method feature theme importance importance_spread importance_rank
churn_horizon_guide: >-
  horizon_days is_current snapshot_date customers churn_rate returned_share median_gap_days long_gap_days
churn_inputs: >-
  input_name rows_read rows_kept rows_without_id rows_without_date duplicate_rows
churn_metrics: >-
  model_name is_champion split snapshot_date segment customers churners churn_rate mean_probability roc_auc
  roc_auc_low roc_auc_high pr_auc brier top_decile_lift top_decile_lift_low top_decile_lift_high
  top_decile_lift_ceiling top_decile_recall
churn_models: >-
  model_name is_champion stage model_id recipe is_calibrated fitted_rows fitted_churn_rate validation_auc_gain
  validation_auc_gain_error
churn_monitoring: >-
  snapshot_date model_id arm customers churners mean_probability churn_rate roc_auc roc_auc_low roc_auc_high
  brier top_decile_lift top_decile_lift_low top_decile_lift_high top_decile_lift_ceiling
churn_predictions: >-
  model_name is_champion split customer_id snapshot_date churned raw_probability churn_probability
  recency_segment loyalty_segment
churn_profile: >-
  feature feature_type dropped_because missing_share skew churn_auc strongest_correlate correlation
  training_rows duplicate_rows
churn_profit_curve: >-
  split snapshot_date customers_contacted share_contacted is_capacity is_break_even expected_churners
  observed_churners value_at_risk expected_profit hindsight_profit profit_saving_none profit_saving_all
  break_even_save_rate
churn_ranking_comparison: >-
  ranking split snapshot_date customers_contacted churners_reached churner_spend_reached churner_spend_share
churn_reasons: >-
  customer_id reason_rank reason theme feature contribution
churn_rule_comparison: >-
  split snapshot_date rule_feature champion_roc_auc rule_roc_auc roc_auc_gain roc_auc_gain_low
  roc_auc_gain_high
churn_run: >-
  built_at is_demo is_tested_out_of_time first_date as_of_date active_days horizon_days late_days rows_read
  rows_skipped rows_without_id stray_rows model_name model_id is_scoring_only trained_as_of_date
  first_fitted_date last_fitted_date customers_scored customers_listed customers_held_out capacity
  record_status cooldown_days ranked_by expected_profit profit_saving_none profit_saving_all assumed_save_rate
  offer_cost contact_cost unaided_return_share settings churn_version library_versions
churn_scores: >-
  customer_id snapshot_date churn_probability risk_rank risk_decile customer_value break_even_probability
  expected_profit model_name model_id
churn_search_ablation: >-
  repeat_number feature_count family validation_auc auc_gap auc_gap_error is_chosen
churn_search_leaderboard: >-
  search_pass family is_tuned is_finalist repeats feature_count fit_seconds fold_auc validation_auc
  validation_auc_spread validation_f1 validation_accuracy test_auc test_auc_spread test_f1 test_f1_spread
  test_accuracy test_accuracy_spread settings
churn_search_methods: >-
  method feature_count shap_rank_correlation rank_stability top_five_share validation_auc
  validation_auc_spread test_auc test_auc_spread
churn_search_rankings: >-
  method feature importance importance_spread importance_rank is_selected selected_share
churn_search_repeats: >-
  repeat_number full_family reduced_family kept_features full_test_auc reduced_test_auc auc_difference
churn_search_summary: >-
  repeats trials fold_kind training_rows available_training_rows validation_rows test_rows all_features
  kept_features top_five_shap_share shap_rank_stability full_test_auc full_test_auc_spread reduced_test_auc
  reduced_test_auc_spread auc_difference auc_difference_low auc_difference_high wilcoxon_p_value
churn_search_trials: >-
  repeat_number search_pass family trial_number is_pruned folds_fitted fold_auc best_fold_auc fit_seconds
  settings
churn_shortlist: >-
  customer_id snapshot_date priority churn_probability customer_value break_even_probability expected_profit
  arm reason_1 reason_2 reason_3
churn_snapshots: >-
  split snapshot_date active_from_date label_until_date customers fitted_customers churners churn_rate
churn_what_if: >-
  feature value segment customers mean_probability hypothetical_mean_probability hypothetical_change caution
