# The portfolio that "robotsaudit demo" audits. served.yaml has what its sites answer.

version: "2027.1"

policies:
  house:
    - {allowed: /, name: 1.1 Home page}
    - {blocked: /private, name: 1.2 Private areas}
    - {sitemap: present, severity: warning, name: 1.3 Sitemap}
  shop:
    - {allowed: /products/*, name: 2.1 Product pages}
    - {blocked: /checkout, name: 2.2 Checkout}
    - {sitemap: valid, name: 2.3 Valid sitemap}

sites:
  - {site: harbourbooks.example, policy: house, labels: {client: Harbour Books, owner: Content}}
  - {site: shop.harbourbooks.example, policy: [house, shop], labels: {client: Harbour Books, owner: Commerce}}
  - {site: blog.harbourbooks.example, policy: [house, no-ai-training], labels: {client: Harbour Books, owner: Content}}
  - {site: staging.harbourbooks.example, policy: staging, labels: {client: Harbour Books, owner: Platform}}
  - {site: www.fernclinic.example, policy: house, labels: {client: Fern Clinic, owner: Content}}
  - {site: patients.fernclinic.example, expect: {protected: /records}, labels: {client: Fern Clinic, owner: Platform}}
  - {site: staging.fernclinic.example, policy: staging, labels: {client: Fern Clinic, owner: Platform}}
  - {site: new.fernclinic.example, policy: launch, labels: {client: Fern Clinic, owner: Platform}}
  - {site: www.northtrail.example, policy: house, labels: {client: North Trail, owner: Content}}
  - {site: shop.northtrail.example, policy: [house, shop], labels: {client: North Trail, owner: Commerce}}
  - {site: forum.northtrail.example, policy: house, labels: {client: North Trail, owner: Platform}}
  - {site: help.northtrail.example, policy: [house, ai-visible], labels: {client: North Trail, owner: Content}}
  - {site: events.northtrail.example, policy: production, labels: {client: North Trail, owner: Content}}
  - {site: jobs.northtrail.example, policy: production, labels: {client: North Trail, owner: Platform}}
  - {site: recipes.harbourbooks.example, policy: house, labels: {client: Harbour Books, owner: Content}}
  - {site: northtrail-outlet.example, policy: production, labels: {client: North Trail, owner: Commerce}}
  - {site: fern-clinic.example, expect: {redirects_to: www.fernclinic.example}, labels: {client: Fern Clinic, owner: Platform}}

waivers:
  - site: help.northtrail.example
    check: blocked
    target: /private
    reason: The press kit is public on purpose
    approver: Head of Digital
    ticket: WEB-142

fetch:
  retries: 0
