# The built-in policies. A config's own policy of the same name replaces one.

production:
  - allowed: /
  - sitemap: present
    severity: warning

staging:
  - hidden: /
    whole_site: true

launch:
  - allowed: /
  - indexable: /
  - sitemap: valid
  - sitemap: indexable
  - assets: crawlable
  - variants: consistent
    severity: warning
    live_only: true
  - served: /

no-ai-training:
  - blocked: /
    agents: ai-training-main
  - blocked: /
    agents: ai-training
    except_agents: ai-training-main
    severity: warning
  # This token is only a draft, so its absence is mentioned and fails nothing.
  - blocked: /
    agents: __usage_ai-training
    severity: info

ai-visible:
  - allowed: /
    agents: ai-search
