models:
  - name: churn_inputs
    description: One row per input, or per named table of churn_events.
    config:
      meta:
        row_order: input_name
    data_tests:
      - churn.has_key:
          name: key_of_churn_inputs
          arguments: {key: "input_name"}
    columns:
      - name: input_name
        data_type: string
        description: The var that names it, such as churn_events, or churn_events.orders for a named table.
      - name: rows_read
        data_type: bigint
        description: How many rows it holds.
      - name: rows_kept
        data_type: bigint
        description: How many of them are usable.
      - name: rows_without_id
        data_type: bigint
        description: Rows skipped for having no customer id.
      - name: rows_without_date
        data_type: bigint
        description: Rows skipped for having no date.
      - name: duplicate_rows
        data_type: bigint
        description: Rows skipped for repeating an event_id or, in other inputs, a whole row.
      - name: ids_matched
        data_type: bigint
        description: For churn_do_not_contact, how many of its ids are a customer's. Null for other inputs.
      - name: ids_matched_loosely
        data_type: bigint
        description: How many of those match only once case, punctuation and leading zeros are ignored.
