{{ config(materialized='view') }}

{{ churn.findings('training') }}
