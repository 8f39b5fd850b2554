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
            phrase: "contacted by the campaign {value:time}"
      - name: days_since_retention_contact
        description: Days since the latest.
        config:
          meta:
            theme: contacts
            phrase: "last contacted {value:day} ago"
            phrase_if_missing: never contacted
