name: churn
version: 0.1.0
config-version: 2
require-dbt-version: [">=1.11.0", "<1.12.0"]
profile: churn

model-paths: [models]
seed-paths: [seeds]
macro-paths: [macros]
test-paths: [tests/dbt]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false

models:
  churn:
    +materialized: table
    gates:
      +post-hook: "{{ churn.log_findings(this) }}"
    marts:
      +contract:
        enforced: true
