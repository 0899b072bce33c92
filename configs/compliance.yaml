# Evidence that a written web policy held. docs/compliance.md is the guide.

version: "2027.1"

expect:
  - {blocked: [/admin, /intranet], name: 4.2 Admin areas}

policies:
  public:
    - {allowed: /, name: 4.1 Public sites can be found}
    - {sitemap: present, name: 4.3 Sitemap, severity: warning}
  hidden:
    - {hidden: /, whole_site: true, name: 4.4 Test sites are hidden}

sites:
  - from: departments.csv

apply:
  - {when: {environment: Production}, policy: public}
  - {when: {environment: [Staging, UAT]}, policy: hidden}
skip: {status: Retired}

waivers_from: [config]
waivers:
  - site: library.example.com
    check: blocked
    target: /intranet
    reason: The catalogue moves in June
    until: 2027-06-30
    approver: Head of IT
    ticket: WEB-142

reports:
  title: Web policy compliance
  group_by: department

notify:
  - email: {to: web-governance@example.com, from: audit@example.com, smtp: "smtp.example.com:587"}
  - email: {to: {label: contact}, from: audit@example.com, smtp: "smtp.example.com:587"}
    remind: 7d
