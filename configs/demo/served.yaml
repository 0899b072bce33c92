# What the demo's sites answer, by host and path. "before" is what a URL gave
# until "since" days ago. A site that has no home page here gets a plain one.

harbourbooks.example/robots.txt:
  status: 301
  headers: {Location: "https://www.harbourbooks.example/robots.txt"}
harbourbooks.example/:
  status: 301
  headers: {Location: "https://www.harbourbooks.example/"}
www.harbourbooks.example/robots.txt:
  body: |
    User-agent: *
    Disallow: /private
    Disallow: /search

    Sitemap: https://www.harbourbooks.example/sitemap.xml
  before:
    body: |
      User-agent: *
      Disallow: /private
      Disallow: /search

      User-agent: GPTBot
      User-agent: ClaudeBot
      User-agent: CCBot
      Disallow: /

      Sitemap: https://www.harbourbooks.example/sitemap.xml

shop.harbourbooks.example/robots.txt:
  body: |
    User-agent: *
    Disallow: /private
    Disallow: /checkout
    Disallow: /cart
    Disallow: /products/

    Sitemap: https://shop.harbourbooks.example/sitemap.xml
  before:
    body: |
      User-agent: *
      Disallow: /private
      Disallow: /checkout
      Disallow: /cart

      Sitemap: https://shop.harbourbooks.example/sitemap.xml
shop.harbourbooks.example/sitemap.xml:
  body: |
    <urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
      <url><loc>https://shop.harbourbooks.example/</loc></url>
      <url><loc>https://shop.harbourbooks.example/products/atlas</loc></url>
      <url><loc>https://shop.harbourbooks.example/products/almanac</loc></url>
    </urlset>

blog.harbourbooks.example/robots.txt:
  body: |
    User-agent: *
    Content-Signal: search=yes, ai-train=no
    Allow: /wp-admin/admin-ajax.php
    Disallow: /wp-admin/
    Disallow: /private

    User-agent: GPTBot
    User-agent: ClaudeBot
    User-agent: Google-Extended
    User-agent: Applebot-Extended
    User-agent: CCBot
    User-agent: meta-externalagent
    User-agent: Amazonbot
    User-agent: Bytespider
    User-agent: __usage_ai-training
    Disallow: /

    Sitemap: https://blog.harbourbooks.example/wp-sitemap.xml

staging.harbourbooks.example/*:
  status: 401

www.fernclinic.example/robots.txt:
  since: 3
  body: |
    User-agent: *
    Disallow: /private
    Disallow: /appointments/

    # Keep the leaflets out of Google
    User-agent: Googlebot
    Disallow: /leaflets/

    Sitemap: https://www.fernclinic.example/sitemap.xml
  before:
    body: |
      User-agent: *
      Disallow: /private
      Disallow: /appointments/

      Sitemap: https://www.fernclinic.example/sitemap.xml

patients.fernclinic.example/robots.txt:
  body: |
    User-agent: *
    Disallow: /records
patients.fernclinic.example/records:
  status: 302
  headers: {Location: "/login?next=/records"}

staging.fernclinic.example/robots.txt:
  body: |
    User-agent: *
    Disallow: /
staging.fernclinic.example/*:
  body: <!doctype html><title>Fern Clinic</title><meta name="robots" content="noindex">

new.fernclinic.example/robots.txt:
  body: |
    User-agent: *
    Disallow: /wp-admin/

    Sitemap: https://new.fernclinic.example/sitemap.txt
new.fernclinic.example/sitemap.txt:
  body: |
    https://new.fernclinic.example/
    https://new.fernclinic.example/contact
new.fernclinic.example/contact:
  body: <!doctype html><title>Contact</title>
new.fernclinic.example/:
  body: <!doctype html><title>Fern Clinic</title><link rel="stylesheet" href="/site.css">
  before:
    body: <!doctype html><title>Fern Clinic</title><meta name="robots" content="noindex, nofollow">

www.northtrail.example/robots.txt:
  body: |
    User-agent: *
    Disallow: /private
    Disalow: /drafts/
    Disallow: /*.js$
    Noindex: /thank-you

    Sitemap: https://www.northtrail.example/sitemap.xml

www.northtrail.example/:
  body: <!doctype html><title>North Trail</title><script src="/theme/menu.js"></script>

shop.northtrail.example/robots.txt:
  since: 1
  body: |
    User-agent: *
    Disallow: /private
    Disallow: /checkout

    Sitemap: https://shop.northtrail.example/sitemap.txt
  before:
    since: 4
    status: 503
    before:
      body: |
        User-agent: *
        Disallow: /private
        Disallow: /checkout

        Sitemap: https://shop.northtrail.example/sitemap.txt
shop.northtrail.example/sitemap.txt:
  body: |
    https://shop.northtrail.example/products/tent

forum.northtrail.example/robots.txt:
  body: |
    User-agent: *
    Crawl-delay: 5

    User-agent: AhrefsBot
    Disallow: /

    Sitemap: https://forum.northtrail.example/sitemap.xml
  before:
    body: |
      User-agent: *
      Crawl-delay: 5
      Disallow: /private

      User-agent: AhrefsBot
      Disallow: /

      Sitemap: https://forum.northtrail.example/sitemap.xml

help.northtrail.example/robots.txt:
  body: |
    User-agent: *
    Content-Usage: train-ai=no
    Allow: /private/press-kit/
    Disallow: /private

    # Keep AI out
    User-agent: GPTBot
    User-agent: OAI-SearchBot
    Disallow: /

    Sitemap: https://help.northtrail.example/sitemap.xml

events.northtrail.example/*:
  body: <!doctype html><title>North Trail events</title><div id="app"></div>

jobs.northtrail.example/*:
  status: 403
  headers: {Cf-Mitigated: challenge}
  body: <!doctype html><title>Just a moment...</title>

recipes.harbourbooks.example/robots.txt:
  body: |
    User-agent: *
    Disallow: /private

    Sitemap: https://recipes.harbourbooks.example/sitemap.xml
recipes.harbourbooks.example/:
  body: <!doctype html><title>Recipes</title><meta name="robots" content="noindex, nofollow">
  before:
    body: <!doctype html><title>Recipes</title>

northtrail-outlet.example/robots.txt:
  body: |
    User-agent: *
    Disallow:

    Sitemap: https://northtrail-outlet.example/sitemap.xml
northtrail-outlet.example/:
  since: 2
  status: 302
  headers: {Location: "https://lucky-spins.example/"}
  before:
    body: <!doctype html><title>North Trail outlet</title>
lucky-spins.example/:
  body: <!doctype html><title>Lucky Spins</title>

fern-clinic.example/robots.txt:
  status: 301
  headers: {Location: "https://www.fernclinic.example/robots.txt"}
fern-clinic.example/:
  status: 301
  headers: {Location: "https://www.fernclinic.example/"}
