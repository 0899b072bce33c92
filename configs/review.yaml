# yaml-language-server: $schema=schema.json
# A weekly review of the team's own spreadsheet, with a report for each client:
#   robotsaudit run configs/review.yaml --split-by client

policies:
  wordpress:
    - blocked: /wp-admin/
      except: /wp-admin/admin-ajax.php

sites:
  - from: clients.csv
    labels: [client, owner]
