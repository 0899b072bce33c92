// Package browser opens headless Chromium for the page's tests and benchmark.
package browser

import (
	"context"
	"os"
	"os/exec"
	"time"

	"github.com/chromedp/chromedp"
)

const timeout = 2 * time.Minute

// Open starts the browser that $ROBOTSAUDIT_BROWSER names, or else one on PATH.
// It reports false if there is none.
func Open(parent context.Context) (ctx context.Context, closeBrowser func(), ok bool) {
	path, found := findExecutable()
	if !found {
		return nil, nil, false
	}
	// Chromium does not start as root with its sandbox on.
	isRoot := os.Geteuid() == 0
	options := append(
		chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-sandbox", isRoot),
	)

	ctx, cancelTimeout := context.WithTimeout(parent, timeout)
	ctx, stopProcess := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	closeBrowser = func() {
		closeTab()
		stopProcess()
		cancelTimeout()
	}
	return ctx, closeBrowser, true
}

func findExecutable() (path string, found bool) {
	names := []string{os.Getenv("ROBOTSAUDIT_BROWSER"), "chromium", "chromium-browser", "google-chrome"}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, true
		}
	}
	return "", false
}
