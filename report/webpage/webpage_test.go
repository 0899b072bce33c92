package webpage_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
	"github.com/robotsaudit/robotsaudit/report/view"
	"github.com/robotsaudit/robotsaudit/report/webpage"
	"github.com/robotsaudit/robotsaudit/report/webpage/browser"
)

// markup is in a label and in the robots.txt of the fixture's first site.
const markup = `</script><img src=x onerror="document.title='pwned'">`

// portfolio has the fixture's first site, and 120 copies of its second, which passes.
func portfolio(t *testing.T) *result.Report {
	t.Helper()
	report := reporttest.Load(t, "markup")
	passing := report.Sites[1]
	report.Sites = report.Sites[:1]
	for i := range 120 {
		site := passing
		site.Site = fmt.Sprintf("https://s%03d.test", i)
		site.SetLabels(result.Labels{"client": {fmt.Sprint("C", i%2)}})
		report.Sites = append(report.Sites, site)
	}
	return report
}

// tab is the page, open in a browser.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func openPage(t *testing.T, report *result.Report) tab {
	t.Helper()
	ctx, closeBrowser, found := browser.Open(t.Context())
	if !found {
		t.Skip("it needs Chromium on PATH, or in ROBOTSAUDIT_BROWSER")
	}
	t.Cleanup(closeBrowser)

	var page bytes.Buffer
	require.NoError(t, webpage.Write(&page, view.New(report, nil)))
	path := filepath.Join(t.TempDir(), "report.html")
	require.NoError(t, os.WriteFile(path, page.Bytes(), 0o600))
	p := tab{t: t, ctx: ctx}
	// The first call starts the browser, which would end with a context of its own.
	require.NoError(t, chromedp.Do(ctx, chromedp.EmulateViewport(375, 700)))
	p.do(chromedp.Navigate("file://" + filepath.ToSlash(path)))
	return p
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 20*time.Second)
	defer cancel()
	require.NoError(p.t, chromedp.Do(ctx, steps...))
}

// valueOf returns the value of a JavaScript expression, which may be a promise.
func (p tab) valueOf(expression string) string {
	p.t.Helper()
	p.evaluatesTo("true", "(window.outcome = undefined, Promise.resolve("+expression+
		").catch(String).then(value => window.outcome = String(value)), true)")
	for {
		got, err := chromedp.Run(
			p.ctx,
			chromedp.Evaluate[[]string]("window.outcome === undefined ? [] : [window.outcome]"),
		)
		require.NoError(p.t, err)
		if len(got) > 0 {
			return got[0]
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// visit follows a link to a fragment.
func (p tab) visit(fragment string) {
	p.t.Helper()
	p.valueOf(fmt.Sprintf("(location.hash = %q, new Promise(done => setTimeout(done, 30)))", fragment))
}

// evaluatesTo waits for a JavaScript expression to have a value.
func (p tab) evaluatesTo(want, expression string) {
	p.t.Helper()
	assert.EventuallyWithT(p.t, func(t *assert.CollectT) {
		got, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
		assert.NoError(t, err)
		assert.Equal(t, want, got, expression)
	}, 10*time.Second, 20*time.Millisecond)
}

// shows waits for the text of the elements that the selector finds, joined with "|".
func (p tab) shows(want, selector string) {
	p.t.Helper()
	p.evaluatesTo(want, fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent).join('|')", selector))
}

func TestThePageInChromium(t *testing.T) {
	p := openPage(t, portfolio(t))
	p.do(chromedp.Click("#tab-sites"))
	p.shows("121 sites; the first 100 are shown", "#count")
	p.evaluatesTo("true", "document.documentElement.scrollWidth <= 375")

	// A search and a sort survive a reload.
	p.do(chromedp.SendKeys("input[name=q]", "s11 c1"))
	p.do(chromedp.Click("th:nth-child(2) button"), chromedp.KeyEvent(kb.Enter), chromedp.Reload())
	p.evaluatesTo("#view=sites&q=s11+c1&sort=Site&order=descending", "location.hash")
	p.shows("s119.test|s117.test|s115.test|s113.test|s111.test", "td.site")

	p.do(chromedp.Click("#active .clear"), chromedp.Click("#tab-overview"), chromedp.Click("a.tile.fail"))
	p.shows("a.test", "td.site")
	p.do(chromedp.Click("#tab-policy"))
	p.shows("Error", "tbody tr:first-child .badge")

	// A site's page has its redirects, and its file with the faulty line marked.
	p.do(chromedp.Click("td.site a"))
	p.evaluatesTo("3", "document.querySelector('#source .marked.error')?.value")
	p.evaluatesTo("true", `document.getElementById("site").textContent.includes("301 https://a.test/robots.txt")`)

	// The site's markup stayed text, and nothing was requested.
	p.shows("# "+markup+`\u001B`, "#line-4")
	p.evaluatesTo("robots.txt audit", "document.title")
	p.evaluatesTo("0", "document.images.length")
	p.evaluatesTo("0", `performance.getEntriesByType("resource").length`)

	// The security policy blocks a style sheet that is added later.
	p.evaluatesTo("rgba(0, 0, 0, 0)", `(() => {
		const style = document.createElement("style");
		style.textContent = "h1 {background: red}";
		document.head.append(style);
		return getComputedStyle(document.querySelector("h1")).backgroundColor;
	})()`)
}

func TestALaunchOpensOnItsChecklist(t *testing.T) {
	p := openPage(t, reporttest.Launch(1000))
	p.shows("NO-GO", "#decision:not([hidden]) h2")
	p.shows("Error|Error|Warning|Pass|Pass", "td .badge")
	p.shows("Server asked: 203.0.113.7:443.", "tbody tr:first-child td:last-child")
	p.evaluatesTo("true", "document.documentElement.scrollWidth <= 375")

	p.do(chromedp.Click("#tab-findings"))
	p.shows("3 findings", "#count")
}
