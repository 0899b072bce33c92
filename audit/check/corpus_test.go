package check_test

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

// auditCorpus serves each real file on loopback under its own host name, and audits them all.
// The expectations are in YAML. If there are none, only the checks run.
func auditCorpus(t *testing.T, expectations string) *result.Report {
	t.Helper()
	corpus := robotstest.Corpus(t)
	web := audittest.Web{}
	var sites []string
	for _, host := range slices.Sorted(maps.Keys(corpus)) {
		web[host+"/robots.txt"] = audittest.OK(corpus[host], "Content-Type: text/plain")
		sites = append(sites, "http://"+host) // this spares thousands of handshakes
	}
	cfg := audittest.Load(t, web, "sites: ["+strings.Join(sites, ", ")+"]\n"+expectations)
	if expectations == "" {
		dropExpectations(cfg)
	}
	cfg.Fetch.Concurrency = 8 // with more, a busy machine would make fetches time out
	return audittest.RunConfig(t, cfg)
}

func TestRealFilesAreDecidedAndMostlyQuiet(t *testing.T) {
	report := auditCorpus(t, "")
	for _, site := range report.Sites {
		for _, r := range site.Results {
			require.Equal(t, result.Fail, r.Status, "%s: %s", site.Site, r.Message)
		}
	}
	tally := report.Tally()
	assert.Less(t, tally.Fail+tally.Warn, tally.Sites()/4)
}

// Alerts tell results with one signature only once. If a check's facts leave out something
// that its message says, an alert hides a difference. If they hold more, it repeats itself.
func TestSignaturesAgreeWithMessages(t *testing.T) {
	report := auditCorpus(t, `expect:
- allowed: [/, "/blog/*"]
- blocked: [/admin, /wp-admin, /search]
- {blocked: /, agents: ai-training}
- sitemap: [present, absent, /sitemap.xml]`)

	type key struct{ check, target, text string }
	messageOf := map[key]string{}
	signatureOf := map[key]string{}
	lineNumber := regexp.MustCompile(`\b([Ll]ine) \d+`)
	shortenedList := regexp.MustCompile(` and \d+ more`)
	for _, site := range report.Sites {
		for _, r := range site.Results {
			require.NotEmpty(t, r.Signature, "%s gives no facts for: %s", r.Check, r.Message)
			message := lineNumber.ReplaceAllString(r.Message, "$1 N")
			message = strings.ReplaceAll(message, site.Site, "")

			bySignature := key{r.Check, r.Target, r.Signature}
			messageOf[bySignature] = cmp.Or(messageOf[bySignature], message)
			assert.Equal(t, messageOf[bySignature], message, "%s on %s has too few facts", r.Check, site.Site)

			if shortenedList.MatchString(message) {
				continue // the message does not show all that differs
			}
			byMessage := key{r.Check, r.Target, message}
			signatureOf[byMessage] = cmp.Or(signatureOf[byMessage], r.Signature)
			assert.Equal(t, signatureOf[byMessage], r.Signature,
				"%s on %s has facts that are not in: %s", r.Check, site.Site, message)
		}
	}
}
