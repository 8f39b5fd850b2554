exposures:
  - name: churn_report
    label: Churn report
    type: dashboard
    description: report.html and evaluation.png in churn_output_dir. Both are drawn from the published marts alone.
    owner:
      name: Retention team
    depends_on:
      - ref('churn', 'churn_published')

  - name: churn_crm_file
    label: CRM file
    type: application
    description: shortlist.csv in churn_output_dir. It holds those to contact, best first, and never a control.
    owner:
      name: Retention team
    depends_on:
      - ref('churn', 'churn_shortlist')
      - ref('churn', 'churn_published')
