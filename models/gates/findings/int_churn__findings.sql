{{ config(materialized='churn_light_view') }}

{{ churn.findings('training') }}
