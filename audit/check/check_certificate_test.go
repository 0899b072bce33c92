package check_test

import (
	"crypto/x509"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

const oneDay = 24 * time.Hour

func hasExpired(c *x509.Certificate) { c.NotAfter = time.Date(2020, 3, 31, 0, 0, 0, 0, time.UTC) }

func isOnlyFor(name string) func(*x509.Certificate) {
	return func(c *x509.Certificate) { c.DNSNames = []string{name} }
}

// movingTo returns a web in which the robots.txt of a.test redirects to another origin.
func movingTo(origin string) audittest.Web {
	return audittest.Web{
		"a.test/robots.txt":    audittest.Redirect(origin + "/robots.txt"),
		origin + "/robots.txt": audittest.OK("User-agent: *\nDisallow: /a\n"),
	}
}

func certificateResult(site *result.Site) *result.Result {
	for i := range site.Results {
		if site.Results[i].Check == "certificate" {
			return &site.Results[i]
		}
	}
	return nil
}

func TestARefusedCertificateIsTheOneFindingOfItsOutage(t *testing.T) {
	file := audittest.Serving("")
	own := []string{"blocked unknown", "certificate fail"}
	other := []string{"blocked unknown", "robots-unreachable unknown"}
	for name, c := range map[string]struct {
		config   string
		web      audittest.Web
		edit     func(*x509.Certificate)
		outcomes []string
		says     string
	}{
		"expired":      {"sites: a.test", file, hasExpired, own, "a.test: its certificate expired on 2020-03-31."},
		"another name": {"sites: a.test", file, isOnlyFor("b.test"), own, "is for b.test, not for"},
		"from http":    {"sites: http://a.test", movingTo("https://a.test"), hasExpired, own, "expired"},
		"the twin":     {"sites: a.test", movingTo("https://www.a.test"), isOnlyFor("a.test"), own, "of www.a.test"},
		"a stranger's": {"sites: a.test", movingTo("https://b.test"), isOnlyFor("a.test"), other, "name b.test"},
		"turned off":   {"sites: a.test\nchecks: {certificate: off}", file, hasExpired, other, "expired"},
		"not yet valid": {
			"sites: a.test", file,
			func(c *x509.Certificate) { c.NotBefore = time.Now().Add(oneDay) }, other, "not valid until",
		},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := audittest.Load(t, c.web, c.config+"\nexpect: {blocked: /a}", c.edit)
			site := &audittest.RunConfig(t, cfg).Sites[0]
			require.Equal(t, c.outcomes, audittest.Outcomes(site))
			assert.Equal(t, site.Results[1].Check, site.Results[0].Cause)
			assert.Equal(t, result.Error, site.Results[1].Severity)
			assert.Contains(t, site.Results[1].Message, c.says)
		})
	}
}

func TestAWaiverOfTheCertificateCoversItsEffects(t *testing.T) {
	const config = "sites: a.test\nexpect: {blocked: /a}\nwaivers: {site: a.test, check: certificate, reason: Retiring}"
	report := audittest.RunConfig(t, audittest.Load(t, audittest.Serving(""), config, hasExpired))
	assert.Equal(t, []string{"blocked waived", "certificate waived"}, audittest.Outcomes(&report.Sites[0]))
}

func TestExpiredCertificatesAreNotBlamedOnOurNetwork(t *testing.T) {
	web := audittest.Web{}
	var hosts []string
	for i := range 10 {
		host := fmt.Sprintf("s%d.test", i)
		hosts = append(hosts, host)
		web[host+"/*"] = audittest.OK("")
	}
	config := "sites: [" + strings.Join(hosts, ", ") + "]"
	assert.Empty(t, audittest.RunConfig(t, audittest.Load(t, web, config, hasExpired)).Notices)
}

func TestACertificateThatEndsSoon(t *testing.T) {
	locked := audittest.Web{"a.test/*": audittest.Answer(401, "")}
	file := audittest.Serving("")
	for name, c := range map[string]struct {
		site           string
		web            audittest.Web
		lifetime, left time.Duration
		warns          bool
	}{
		"13 days of 90":      {"a.test", file, 90 * oneDay, 13 * oneDay, true},
		"14 days of 90":      {"a.test", file, 90 * oneDay, 14 * oneDay, false},
		"20 days of 365":     {"a.test", file, 365 * oneDay, 20 * oneDay, false},
		"2 days of 6":        {"a.test", file, 6 * oneDay, 2 * oneDay, false},
		"1 day of 6":         {"a.test", file, 6 * oneDay, oneDay, true},
		"behind a password":  {"a.test", locked, 90 * oneDay, oneDay, true},
		"on the first hop":   {"a.test", movingTo("http://b.test"), 90 * oneDay, oneDay, true},
		"from http to twin":  {"http://a.test", movingTo("https://www.a.test"), 90 * oneDay, oneDay, true},
		"a stranger's":       {"http://a.test", movingTo("https://b.test"), 90 * oneDay, oneDay, false},
		"a site without one": {"http://a.test", file, 90 * oneDay, oneDay, false},
	} {
		t.Run(name, func(t *testing.T) {
			// The handshake goes by the real clock, so the run pretends to be later.
			start := time.Now().UTC().Add(-time.Hour).Truncate(time.Second)
			end := start.Add(c.lifetime)
			cfg := audittest.Load(t, c.web, "sites: "+c.site, func(certificate *x509.Certificate) {
				certificate.NotBefore = start
				certificate.NotAfter = end
			})
			report, err := audit.Run(t.Context(), &cfg.Policy, audit.Options{Fetch: &cfg.Fetch, Now: end.Add(-c.left)})
			require.NoError(t, err)

			r := certificateResult(&report.Sites[0])
			require.Equal(t, c.warns, r != nil)
			if c.warns {
				assert.Equal(t, result.Warning, r.Severity)
				assert.Contains(t, r.Message, "expires on "+end.Format(time.DateOnly))
			}
		})
	}
}
