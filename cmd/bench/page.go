//go:build linux

package main

import (
	"context"
	"os"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/robotsaudit/robotsaudit/report/webpage/browser"
)

// browserStartDelay lets the browser finish starting, so that this is not counted as the page's time.
const browserStartDelay = 2 * time.Second

const pollInterval = 10 * time.Millisecond

// Both scripts give milliseconds. They read offsetHeight to make the browser finish the layout.
const (
	// It gives 0 until the first view is there.
	loadTimeScript = `document.getElementById("content").offsetHeight > 0 && window.update ? performance.now() : 0`

	// update is a global function of the page's script.
	slowestUpdateScript = `{
		const steps = [
			{ q: "1" },
			{ q: "127.1.3" },
			{ q: "", status: "Fail" },
			{ sort: "Site" },
			{ view: "findings", sort: "" },
			{ q: "g" },
			{ q: "googlebot" },
			{ view: "crawlers" },
		];
		const times = steps.map((changes) => {
			const start = performance.now();
			update(changes);
			document.body.offsetHeight;
			return performance.now() - start;
		});
		Math.max(...times);
	}`
)

// measurePage times the HTML report in a real browser, layout included.
func measurePage(path string) {
	ctx, cancel := context.WithTimeout(context.Background(), processTimeout)
	defer cancel()
	ctx, closeBrowser, ok := browser.Open(ctx)
	if !ok {
		printRow("the page", "skipped: there is no Chromium on PATH")
		return
	}
	defer closeBrowser()
	panicOnError(chromedp.Do(ctx, chromedp.Navigate("about:blank")))
	time.Sleep(browserStartDelay)

	panicOnError(chromedp.Do(ctx, chromedp.Navigate("file://"+path)))
	loadTime := 0.0
	for loadTime == 0 {
		time.Sleep(pollInterval)
		loadTime = must(chromedp.Run(ctx, chromedp.Evaluate[float64](loadTimeScript)))
	}
	slowestUpdate := must(chromedp.Run(ctx, chromedp.Evaluate[float64](slowestUpdateScript)))
	printRow(
		"its page in Chromium",
		"%.1f MB (target 5), usable in %.0f ms (target 1000); slowest filter %.0f ms",
		float64(must(os.Stat(path)).Size())/1e6, loadTime, slowestUpdate,
	)
}
