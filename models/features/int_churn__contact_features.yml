models:
  - name: int_churn__contact_features
    description: >-
      One row per customer and snapshot of the cohort. It has no rows or features until the record holds a contact.
    columns:
      - name: retention_contacts
        description: Recorded contacts before the snapshot.
        config:
          meta:
            theme: contacts
            title: Earlier campaign contacts
            phrase: "already contacted by the campaign {value:time}"
            risky: high
      - name: days_since_retention_contact
        description: Days since the latest.
        config:
          meta:
            theme: contacts
            title: Days since the last campaign contact
