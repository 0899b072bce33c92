// Package browser opens headless Chromium for the page's tests and benchmark.
package browser

import (
	"context"
	"os"
	"os/exec"
	"time"

	"github.com/chromedp/chromedp"
)

// Open starts the browser that $ROBOTSAUDIT_BROWSER names, or else one on PATH.
// It reports false if there is none.
func Open(parent context.Context) (ctx context.Context, done func(), ok bool) {
	for _, name := range []string{os.Getenv("ROBOTSAUDIT_BROWSER"), "chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path),
			chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
		bounded, stop := context.WithTimeout(parent, 2*time.Minute)
		allocator, release := chromedp.NewExecAllocator(bounded, options...)
		ctx, closeTab := chromedp.NewContext(allocator)
		return ctx, func() { closeTab(); release(); stop() }, true
	}
	return nil, nil, false
}
