package standin

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var fillers = strings.NewReplacer(
	"LONG_TEXT", strings.Repeat("Renew it in time. ", 200),
	"LONG_SCRIPT", strings.Repeat("count++;", BodySize),
)

// answersIn returns the answers of a file in testdata, by their names.
func answersIn(tb testing.TB, name string) map[string]Answer {
	tb.Helper()
	archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
	require.NoError(tb, err)
	answers := map[string]Answer{}
	for _, section := range archive.Files {
		head, body, _ := strings.Cut(fillers.Replace(string(section.Data)), "\n\n")
		lines := strings.Split(strings.TrimSpace(head), "\n")
		status, err := strconv.Atoi(lines[0])
		require.NoError(tb, err, section.Name)
		header := http.Header{}
		for _, line := range lines[1:] {
			key, value, _ := strings.Cut(line, ": ")
			header.Add(key, value)
		}
		answers[section.Name] = Answer{
			URL:       &url.URL{Host: "www.mill.example"},
			Status:    status,
			Header:    header,
			BodyStart: []byte(body[:min(len(body), BodySize)]),
		}
	}
	return answers
}

func TestStandInsAreRecognised(t *testing.T) {
	for name, answer := range answersIn(t, "firewalls") {
		product, _, _ := strings.Cut(name, ":")
		assert.Equal(t, Match{Firewall: product}, InAnswer(answer), name)
	}
	for name, answer := range answersIn(t, "parking") {
		service, _, _ := strings.Cut(name, ":")
		assert.Equal(t, Match{Parking: service}, InAnswer(answer), name)
	}
}

func TestOrdinaryAnswersAreNot(t *testing.T) {
	for name, answer := range answersIn(t, "ordinary") {
		assert.Zero(t, InAnswer(answer), name)
	}
}

func TestEverySignHasAnExample(t *testing.T) {
	var examples []Answer
	for _, file := range []string{"firewalls", "parking"} {
		for _, answer := range answersIn(t, file) {
			examples = append(examples, answer)
		}
	}
	for _, row := range rows() {
		s := parseRow(row)
		fits := func(a Answer) bool { return s.fitsHead(a) && (!s.needsContent() || s.fitsContent(readContent(a))) }
		assert.True(t, s.isRedirect() || slices.ContainsFunc(examples, fits), row)
	}
}

func TestRedirects(t *testing.T) {
	tests := []struct {
		from, to string
		match    Match
	}{
		{"mill.example", "https://www.HugeDomains.com/domain_profile.cfm?d=mill", Match{Parking: "HugeDomains"}},
		{"mill.example", "https://dan.com/buy-domain/mill.example", Match{Parking: "Dan"}},
		{"mill.example", "https://www.godaddy.com/forsale/mill.example", Match{Parking: "GoDaddy"}},
		{"mill.example", "https://mill.example/cgi-sys/suspendedpage.cgi", Match{Parking: "cPanel"}},
		{"mill.example", "https://mill.example/.within.website/?redir=/", Match{Firewall: "Anubis"}},
		{"mill.example", "https://validate.perfdrive.com/?ssa=1", Match{Firewall: "Radware"}},
		{"mill.example", "https://mill.queue-it.net/?c=mill", Match{Firewall: "Queue-it"}},
		{"mill.example", "https://www.godaddy.com/", Match{}},
		{"mill.example", "https://jordan.com/", Match{}},
		{"mill.example", "https://dan.com.example/", Match{}},
		{"mill.example", "https://mill.example/lander", Match{}},
		{"hugedomains.com", "https://www.hugedomains.com/", Match{}},
		{"www.sedo.de", "https://sedo.com/de/", Match{}},
	}
	for _, test := range tests {
		to, err := url.Parse(test.to)
		require.NoError(t, err)
		assert.Equal(t, test.match, InRedirect(&url.URL{Host: test.from}, to), test.to)
	}
}

func BenchmarkOrdinaryPage(b *testing.B) {
	const item = `<li class="menu-item"><a href="/bread/rye">Rye</a><img src="/rye.png" alt=""></li>`
	page := "<title>Mill Lane Bakery</title>" + strings.Repeat(item, BodySize)
	answer := Answer{URL: &url.URL{Host: "mill.example"}, Status: http.StatusOK, BodyStart: []byte(page[:BodySize])}
	for b.Loop() {
		InAnswer(answer)
	}
}
