package notify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// digest is what one recipient is told.
type digest struct {
	events []news.Event // worst first
	report *view.Report // the part that the channel may see
	url    string       // of the report, or empty
}

var kindWords = []struct {
	kind      news.Kind
	one, many string
}{
	{news.KindNew, "new", "new"},
	{news.KindWorse, "worse", "worse"},
	{news.KindReminder, "still open", "still open"},
	{news.KindScope, "change of scope", "changes of scope"},
	{news.KindWaiver, "waiver ends soon", "waivers end soon"},
	{news.KindChanged, "changed", "changed"},
	{news.KindResolved, "resolved", "resolved"},
}

// subject counts the events. It holds no text from any site.
func (d digest) subject() string {
	counts := map[news.Kind]int{}
	over := 0
	for _, event := range d.events {
		if event.Over {
			over++
		} else {
			counts[event.Kind]++
		}
	}
	var parts []string
	for _, k := range kindWords {
		if count := counts[k.kind]; count > 0 {
			parts = append(parts, words.Number(count)+" "+words.Plural(count, k.one, k.many))
		}
	}
	if over > 0 {
		parts = append(parts, words.Number(over)+" over now")
	}
	subject := "robots.txt audit: " + strings.Join(parts, ", ")
	if critical := len(criticalSites(d.events)); critical > 0 {
		subject += " (" + words.Count(critical, "critical site") + ")"
	}
	return subject
}

func criticalSites(events []news.Event) []string {
	var sites []string
	for _, event := range events {
		if event.Critical && !event.Over {
			sites = append(sites, event.Sites...)
		}
	}
	slices.Sort(sites)
	return slices.Compact(sites)
}

// footer counts the sites. It holds no text from any site either.
func (d digest) footer() string {
	if d.report.SiteCounts.Sites() == 0 {
		return ""
	}
	return view.Headline(d.report.SiteCounts)
}

// items returns a text for each event, as far as they fit in room. size says how much of that a text takes.
// Details go before any event does, and a last item then counts the events that are left out.
func (d digest) items(room int, size func(string) int) []string {
	items := d.describeAll(news.Event.String)
	if countFitting(items, room, size) == len(items) {
		return items
	}
	items = d.describeAll(news.Event.Headline)
	fitting := countFitting(items, room, size)
	for fitting < len(items) {
		shown := slices.Concat(items[:fitting], []string{describeRest(d.events[fitting:])})
		if fitting == 0 || countFitting(shown, room, size) == len(shown) {
			return shown
		}
		fitting--
	}
	return items
}

// maxItemLength is the most bytes of one event.
const maxItemLength = 1400

func (d digest) describeAll(describe func(news.Event) string) []string {
	items := make([]string, len(d.events))
	for i, event := range d.events {
		if event.Late {
			event.Message += " (From the run of " + event.At.Format("2006-01-02 15:04") + ".)"
		}
		items[i] = "• " + words.Clip(describe(event), maxItemLength)
	}
	return items
}

func countFitting(items []string, room int, size func(string) int) int {
	for i, item := range items {
		room -= size(item)
		if room < 0 {
			return i
		}
	}
	return len(items)
}

func describeRest(events []news.Event) string {
	text := fmt.Sprintf("…and %s more; see the report.", words.Number(len(events)))
	if sites := criticalSites(events); len(sites) > 0 {
		text += " Critical among them: " + words.Clip(words.List(sites), 300) + "."
	}
	return text
}

// ending returns the lines that follow the list.
func (d digest) ending() string {
	var text string
	if footer := d.footer(); footer != "" {
		text = "\n" + footer + "\n"
	}
	if d.url != "" {
		text += "Report: " + d.url + "\n"
	}
	return text
}

// text returns the whole digest in at most limit bytes, between a start and an end that need no escaping.
func (d digest) text(limit int, start, end string, escape func(string) string) string {
	size := func(item string) int { return len(escape(item)) + len("\n") }
	items := d.items(limit-len(start)-len(end), size)
	return start + escape(strings.Join(items, "\n")) + "\n" + end
}
