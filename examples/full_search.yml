# make build VARS=examples/full_search.yml
# No input is set, so this searches the demo. Add these settings to the vars for your own data.
churn_search: full
churn_search_trials: 50
# 10 adds spreads, the stability of the ranking and the Wilcoxon test, in ten times as long.
churn_search_repeats: 1
