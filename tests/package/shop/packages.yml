packages:
  - git: "{{ env_var('CHURN_GIT_URL') }}"
    revision: v0
