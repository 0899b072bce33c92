package webpage_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/evidence"
	"github.com/robotsaudit/robotsaudit/audit/history"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
)

const busySites = 120

func busyHost(i int) string {
	if name, isSpecial := map[int]string{1: "xn--mller-kva", 2: "xn--fiq228c"}[i]; isSpecial {
		return name + ".test"
	}
	return fmt.Sprintf("s%d.test", i)
}

func busyFile(i, day int) http.HandlerFunc {
	const star = "User-agent: *\n"
	text := star + "Disallow: /private\nDisallow: /tmp\n"
	switch {
	case i == 3 && day == 2, i == 4:
		text = star + "Disallow: /\n"
	case i == 5 && day == 2:
		return audittest.Answer(http.StatusForbidden, "")
	case i%10 == 1 && day == 2: // worse than the day before
		text += "User-agent: Googlebot\nUser-agent: Bingbot\nDisallow: /x\n"
	case i%10 == 1:
		text += "User-agent: Googlebot\nDisallow: /x\n"
	case i%10 == 2, i%10 == 6 && day == 0:
		text = star + "Disallow: /x\nCrawl-delay: 3\n"
	case i%10 == 7:
		text += "Dissallow: /typo\nUser-agent: GPTBot\nDisallow: /\n"
	case i == 8:
		text += strings.Repeat("# filler\n", 2100) + "Disallow: last\n"
	}
	return audittest.OK(text, "Content-Type: text/plain")
}

// busyReport is the third day of a portfolio with waivers, worse findings, several owners and international names.
func busyReport(t *testing.T) *result.Report {
	t.Helper()
	store, err := history.Open(filepath.Join(t.TempDir(), "h.db"))
	require.NoError(t, err)
	defer store.Close()
	var report *result.Report
	for day := range 3 {
		yaml := `
expect: [{allowed: /, name: 1 Home}, {blocked: [/private, /tmp], name: 2 Private}]
waivers:
- {site: s12.test, check: blocked, reason: Moving, until: 2027-01-05}
- {site: s22.test, check: blocked, reason: Public on purpose, until: 2099-01-01, approver: Legal}
sites:
`
		web := audittest.Web{}
		for i := range busySites - day/2 {
			web[busyHost(i)+"/robots.txt"] = busyFile(i, day)
			client := []string{"ACME", "Acme", "Client 2", "Client 10"}[i%4]
			owner := []string{"SEO", "[SEO, Web]", "Web"}[i%3]
			yaml += fmt.Sprintf("- {site: 'http://%s', labels: {client: %s, owner: %s}}\n", busyHost(i), client, owner)
		}
		cfg := audittest.Load(t, web, yaml)
		report = audittest.Record(t, store, cfg, audittest.Now.AddDate(0, 0, day))

		current, err := store.CurrentSnapshots()
		require.NoError(t, err)
		require.NoError(t, store.RecordEvidence(evidence.Observe(current, int64(day+1), &cfg.Policy, report)))
		report.Exceptions = evidence.Register{}.After(&cfg.Policy, report).During(report, nil)
	}
	ledger, err := store.Ledger(report.Period)
	require.NoError(t, err)
	report.Trail = evidence.Count(
		ledger,
		evidence.Question{Period: report.Period, GroupBy: "client", Now: report.Started},
	)
	report.Sites[2].Results[1].Review = &result.Review{Status: "To fix", Assignee: "Shop team", Notes: "Ask legal"}
	return report
}

var everyView = []string{
	"view=overview", "view=todo", "view=findings", "view=sites", "view=changes", "view=compliance",
	"view=evidence&group=Acme", "view=exceptions", "view=waived", "view=policy", "view=crawlers", "view=remarks",
	"view=checklist", "site=12&name=http://s11.test",
}

func TestThePageCanBeTrusted(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a full run")
	}
	report := busyReport(t)
	for name, test := range map[string]func(*testing.T, tab){
		"counts": testCounts, "search": testSearch, "filters": testFilters, "back": testBack,
		"keyboard": testKeyboard, "narrow": testNarrowWindow, "axe": testWithAxe,
	} {
		t.Run(name, func(t *testing.T) { test(t, openPage(t, report)) })
	}
}

// followEveryCount clicks each count of the present view, and compares it with the rows of the table that opens.
const followEveryCount = `(async () => {
	const click = (element) => {
		const arrived = new Promise((done) => addEventListener("hashchange", done, {once: true}));
		element.click();
		return arrived;
	};
	const back = () => new Promise((done) => (addEventListener("hashchange", done, {once: true}), history.back()));
	const links = () => [...document.querySelectorAll("a[data-count]")];
	const faults = [];
	const total = links().length;
	for (let i = 0; i < total; i++) {
		const link = links()[i];
		const {count} = link.dataset, text = link.textContent || link.title, href = link.hash;
		const isRate = link.closest(".rate") && text.includes("%") || !/\d/.test(text);
		const showsCount = new RegExp("(^|: )" + count + "\\b").test(text.replaceAll(",", ""));
		if (!isRate && !showsCount) faults.push(text + " is not " + count);
		await click(link);
		while (document.getElementById("more")) document.getElementById("more").click();
		const rows = document.querySelectorAll("#table tbody tr").length;
		if (rows !== Number(count)) faults.push(href + " opens " + rows + ", not " + count);
		await back();
	}
	return total > 0 ? faults.join("; ") : "there are no counts";
})()`

func testCounts(t *testing.T, p tab) {
	for _, fragment := range []string{
		"view=overview", "view=overview&label.owner=Web", "view=overview&q=googlebot", "view=todo",
		"view=todo&trend=Worse&label.client=acme", "view=compliance",
	} {
		p.visit(fragment)
		assert.Empty(t, p.valueOf(followEveryCount), fragment)
	}

	// The counts agree with the script of the three days, too.
	p.visit("view=overview")
	p.shows("Fix today: 2 sites with a critical problem", ".alarm h2")
	p.shows("2 sites", "#overview > :nth-child(2) li:first-child a")
	p.shows("4 new|36 got worse", "#overview > :nth-child(3) h2 + .tiles .tile:nth-child(-n+2)")
}

func testSearch(_ *testing.T, p tab) {
	for query, want := range map[string]string{
		"müller.test":                      "müller.test (http://xn--mller-kva.test)",
		"http://MÜLLER.test/a?b":           "müller.test (http://xn--mller-kva.test)",
		"中文.test":                          "中文.test (http://xn--fiq228c.test)",
		"ask legal":                        "中文.test (http://xn--fiq228c.test)",
		"http://s3.test/":                  "http://s3.test",
		"closed to all search":             "http://s3.test|http://s4.test",
		"s11.test other crawlers can read": "http://s11.test", // in its third problem
	} {
		p.visit("view=sites&q=" + query)
		p.shows(want, "td.site")
	}
	p.visit("view=crawlers&access=GPTBot: closed")
	p.shows("14 of 119 sites", "#count")
}

func testFilters(_ *testing.T, p tab) {
	p.shows("Any client|ACME|Client 2|Client 10", "[name='label.client'] option")
	p.visit("view=sites&label.owner=Web")
	p.shows("79 of 119 sites", "#count")

	// A filter is named even if no list has its value, and stays when the view changes.
	p.visit("label.client=Gone&status=Fail&view=sites")
	p.shows("Client: Gone|Status: Fail", ".chip")
	p.do(chromedp.Click("#tab-overview"))
	p.shows("Client: Gone", ".chip")
	p.shows("0 sites by status", ".wide h2")

	// An event on several clients' sites counts only the chosen one's.
	p.visit("view=changes&what=Resolved&q=/private")
	p.shows("12 sites", "tbody tr:first-child summary")
	p.visit("view=changes&what=Resolved&q=/private&label.client=Client 2")
	p.shows("6 sites", "tbody tr:first-child summary")

	p.visit("view=waived")
	p.shows("Waived until 2099-01-01: Public on purpose (approved by Legal)", "tbody tr:first-child td:last-child")
}

func testBack(_ *testing.T, p tab) {
	p.visit("view=sites&label.client=")
	p.do(chromedp.Click("button#more"))
	p.do(chromedp.ScrollIntoView("tbody tr:last-child a"))
	scrolled := p.valueOf("scrollY")
	p.do(chromedp.Click("tbody tr:last-child a"))
	p.shows("← Back to the report", ".back")
	p.valueOf("history.back()")
	p.shows("119 sites", "#count")
	p.evaluatesTo(scrolled, "scrollY")
	p.evaluatesTo("true", `document.activeElement.matches("tbody tr:last-child a")`)
}

func testKeyboard(_ *testing.T, p tab) {
	p.do(chromedp.KeyEvent(kb.Tab))
	p.evaluatesTo("q", "document.activeElement.id")
	p.do(chromedp.KeyEvent("s8.test"))
	p.shows("http://s8.test", "td.site")

	// A line past the first few thousand can be reached, and takes the focus.
	p.do(chromedp.Focus("td.site a"), chromedp.KeyEvent(kb.Enter))
	p.shows("Disallow: last", "#line-2104")
	p.do(chromedp.Focus("button.link"), chromedp.KeyEvent(kb.Enter))
	p.evaluatesTo("line-2104", "document.activeElement.id")
	p.do(chromedp.Focus("#source + button"), chromedp.KeyEvent(kb.Enter))
	p.evaluatesTo("2104", `document.querySelectorAll("#source li").length`)
}

func testNarrowWindow(t *testing.T, p tab) {
	p.do(chromedp.EmulateViewport(320, 600))
	for _, fragment := range everyView {
		p.visit(fragment)
		assert.Equal(t, "true", p.valueOf("document.documentElement.scrollWidth <= 320"), fragment)
	}
}

func testWithAxe(t *testing.T, p tab) {
	axe, err := os.ReadFile(reporttest.Testdata("..", ".ci", "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		t.Skip(`it needs axe-core; run "npm ci --prefix .ci"`)
	}
	_, err = chromedp.Run(p.ctx, chromedp.Evaluate[bool](string(axe)+"; true"))
	require.NoError(t, err)
	p.do(chromedp.EmulateViewport(1280, 800))
	const violations = `axe.run({resultTypes: ["violations"]}).then((found) =>
		found.violations.map((v) => v.id + " at " + v.nodes[0].target + ": " + v.nodes[0].failureSummary).join("\n"))`
	for _, scheme := range []string{"light", "dark"} {
		p.valueOf(fmt.Sprintf("document.documentElement.style.colorScheme = %q", scheme))
		for _, fragment := range everyView {
			// A search keeps the tables short, because axe looks at every cell.
			if !strings.Contains(fragment, "overview") {
				fragment += "&q=2.test"
			}
			p.visit(fragment)
			assert.Empty(t, p.valueOf(violations), "%s, %s", scheme, fragment)
		}
	}
}
