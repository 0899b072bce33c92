//go:build linux

package main

import (
	"context"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/robotsaudit/robotsaudit/report/webpage/browser"
)

// page times the report in a real browser, layout included.
func page(path string) {
	ctx, done, ok := browser.Open(context.Background())
	if !ok {
		row("the page", "skipped: there is no Chromium on PATH")
		return
	}
	defer done()
	check(chromedp.Do(ctx, chromedp.Navigate("about:blank")))
	time.Sleep(2 * time.Second) // the browser's own start is not the page's
	check(chromedp.Do(ctx, chromedp.Navigate("file://"+path)))
	loaded := must(chromedp.Run(ctx, chromedp.Evaluate[float64](`document.body.offsetHeight, performance.now()`)))
	slowest := must(chromedp.Run(ctx, chromedp.Evaluate[float64](`Math.max(...[
		{q: "1"}, {q: "127.1.3"}, {q: "", status: "Fail"}, {sort: "Site"}, {view: "findings", sort: ""}, {q: "g"}, {q: "googlebot"}, {view: "crawlers"},
	].map((changes) => {
		const start = performance.now();
		update(changes);
		document.body.offsetHeight;
		return performance.now() - start;
	}))`)))
	row("its page in Chromium", "usable in %.0f ms (target 1000); slowest filter %.0f ms (target 100)", loaded, slowest)
}
