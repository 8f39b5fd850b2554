sources:
  - name: till
    tables:
      - name: lines
        config:
          meta:
            external_location: "{{ env_var('SHOP_LINES') }}"
