# yaml-language-server: $schema=schema.json
# A launch gate: staging stays hidden, and the new server is ready before DNS moves.
#   robotsaudit run configs/launch.yaml --format markdown,junit

sites:
  - site: staging.example.com
    policy: staging
  - site: www.example.com
    policy: launch
    connect_to: 203.0.113.7
    expect:
      - allowed: ["/pricing", "/blog/*"]
      - blocked: /private
      # - indexable: {from: Pages.csv}   # the old site's best pages, from Search Console
