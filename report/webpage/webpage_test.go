package webpage_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/report/webpage"
	"github.com/robotsaudit/robotsaudit/report/webpage/browser"
)

func TestThePageInChromium(t *testing.T) {
	ctx, done, ok := browser.Open(t.Context())
	if !ok {
		t.Skip("it needs Chromium on PATH, or in ROBOTSAUDIT_BROWSER")
	}
	defer done()

	const markup = `</script><img src=x onerror="document.title='pwned'">`
	web := at.Web{
		"a.test/robots.txt":     at.Redirect("https://www.a.test/robots.txt"),
		"www.a.test/robots.txt": at.OK("User-agent: *\r\nDisallow: /private\r\nAllow: /private/" + strings.ReplaceAll(markup, " ", "/") + "\r\n# " + markup + "\x1b\r\n"),
	}
	sites := []string{fmt.Sprintf("{site: a.test, labels: {%q: x, client: %[1]q}}", markup)}
	for i := range 120 {
		web[fmt.Sprintf("s%03d.test/robots.txt", i)] = at.OK("User-agent: *\nDisallow: /private\n")
		sites = append(sites, fmt.Sprintf("{site: s%03d.test, labels: {client: C%d}}", i, i%2))
	}
	var page bytes.Buffer
	require.NoError(t, webpage.Write(&page, at.Run(t, web, "expect: {blocked: /private}\nsites: ["+strings.Join(sites, ", ")+"]")))
	path := filepath.Join(t.TempDir(), "report.html")
	require.NoError(t, os.WriteFile(path, page.Bytes(), 0o600))

	do := func(steps ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		require.NoError(t, chromedp.Do(ctx, steps...))
	}
	shows := func(want, expression string) {
		t.Helper()
		assert.EventuallyWithT(t, func(t *assert.CollectT) {
			got, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+expression+")"))
			assert.NoError(t, err)
			assert.Equal(t, want, got, expression)
		}, 10*time.Second, 20*time.Millisecond)
	}
	text := func(selector string) string {
		return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent).join('|')", selector)
	}

	do(chromedp.EmulateViewport(375, 700), chromedp.Navigate("file://"+filepath.ToSlash(path)))
	shows("121 sites; the first 100 are shown", text("#count"))
	shows("true", "document.documentElement.scrollWidth <= 375")

	do(chromedp.SendKeys("input[name=q]", "s11 c1"), chromedp.Click("th:nth-child(2) button"), chromedp.KeyEvent(kb.Enter), chromedp.Reload())
	shows("#q=s11+c1&sort=Site&order=descending", "location.hash")
	shows("s119.test|s117.test|s115.test|s113.test|s111.test", text("td.site"))

	do(chromedp.Click("a.tile.fail"), chromedp.Click("#tab-policy"))
	shows("a.test|Error", text("td"))

	do(chromedp.Click("td.site a"))
	shows("3", "document.querySelector('.source .marked.error')?.value")
	shows("# "+markup+`\u001B`, text("#line-4"))
	shows("true", `document.getElementById("site").textContent.includes("301 https://a.test/robots.txt")`)
	shows("robots.txt audit 0 0", `[document.title, document.images.length, performance.getEntriesByType("resource").length].join(" ")`)
	shows("rgba(0, 0, 0, 0)", `(document.head.append(Object.assign(document.createElement("style"), {textContent: "h1 {background: red}"})), getComputedStyle(document.querySelector("h1")).backgroundColor)`)
}
