package webpage_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/report/reporttest"
)

func TestThePatchCanBeSelectedCopiedAndSaved(t *testing.T) {
	patch := "--- robots.txt\n+++ robots.txt\n@@ -1,1 +1,6001 @@\n \uFEFF# é </textarea>" + markup + "\r\n" +
		strings.Repeat("+Disallow: /a\r\n", 6000)
	report := reporttest.Load(t, "markup")
	report.Sites[0].Patch = patch
	p := openPage(t, report)
	downloads := t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior:     browser.SetDownloadBehaviorBehaviorAllow,
		DownloadPath: downloads,
	})
	require.NoError(t, err)
	_, err = chromedp.CallBrowser(p.ctx, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "clipboard-read"},
		Setting:    browser.PermissionSettingGranted,
	})
	require.NoError(t, err)

	p.do(chromedp.Click("#tab-sites"), chromedp.Click("td.site a"))
	p.shows(patch, ".patch textarea")
	p.evaluatesTo("0", "document.images.length")
	p.evaluatesTo("true", "document.documentElement.scrollWidth <= 375")

	p.do(chromedp.Click(".patch button:first-child"))
	p.shows("Copied. Pasting can change this file's line ends, so Save is safer.", ".patch [role=status]")
	p.evaluatesTo(patch, "(navigator.clipboard.readText().then(text => window.pasted = text), window.pasted)")

	p.do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Enter))
	assert.EventuallyWithT(t, func(t *assert.CollectT) {
		saved, err := os.ReadFile(filepath.Join(downloads, "robots.patch"))
		require.NoError(t, err)
		assert.Equal(t, patch, string(saved))
	}, 10*time.Second, 20*time.Millisecond)

	p.do(chromedp.KeyEvent(kb.Tab))
	p.evaluatesTo("Patch", "document.activeElement.ariaLabel")

	// Without a clipboard, the button selects the whole patch.
	p.evaluatesTo("true", "delete Navigator.prototype.clipboard")
	p.do(chromedp.Click(".patch button:first-child"))
	p.evaluatesTo("true", "document.activeElement.selectionEnd === document.activeElement.value.length")
	p.evaluatesTo("0", "document.activeElement.selectionStart")
}
