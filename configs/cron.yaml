# yaml-language-server: $schema=schema.json
# A nightly audit that speaks only when there is news. Approve today's files once, and then schedule the run:
#   robotsaudit baseline configs/cron.yaml
#   robotsaudit run configs/cron.yaml --quiet

expect:
  - allowed: /
  - blocked: /private
  - sitemap: present
    severity: warning

sites:
  - example.com
  - site: blog.example.com
    policy: no-ai-training

waivers:
  - site: blog.example.com
    check: blocked
    target: /private
    reason: The blog has no private area

# With this, the news also goes to a chat channel:
# notify:
#   - webhook: "${SLACK_WEBHOOK}"
