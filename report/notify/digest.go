package notify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// maxEventLength is the most bytes of one event in a digest's text.
const maxEventLength = 600

// Digest is what one channel is told.
type Digest struct {
	// Events are those of earlier runs that the channel missed, and then this run's.
	Events []news.Event

	missed int
	report *view.Report // the part that the channel may see
}

// NewDigest returns a channel's digest. It has no events if there is nothing to tell.
func NewDigest(channel policy.Channel, v *view.Report, missed []news.Event) Digest {
	if channel.Labels != nil {
		v = view.ForLabels(v.Report, channel.Labels)
	}
	return Digest{Events: slices.Concat(missed, news.Events(v.Report)), missed: len(missed), report: v}
}

// subject counts the events. It holds no text from any site.
func (d Digest) subject() string {
	sites := map[news.Kind]int{}
	for _, event := range d.Events {
		sites[event.Kind] += len(event.Sites)
	}
	var parts []string
	for _, kind := range []news.Kind{news.KindNew, news.KindWorse, news.KindChanged, news.KindResolved} {
		if sites[kind] > 0 {
			parts = append(parts, words.Number(sites[kind])+" "+string(kind))
		}
	}
	return "robots.txt audit: " + strings.Join(parts, ", ")
}

// text lists the events in at most limit bytes, and counts those that do not fit.
func (d Digest) text(limit int, escape func(string) string) string {
	footer := ""
	if d.report.SiteCounts.Sites() > 0 {
		footer = "\n" + view.Headline(d.report.SiteCounts) + "\n"
	}
	const roomForCount = 64
	room := limit - len(footer) - roomForCount

	var list strings.Builder
	for i := range d.Events {
		line := escape(d.line(i)) + "\n"
		if list.Len()+len(line) > room {
			fmt.Fprintf(&list, "…and %s more; see the report.\n", words.Number(len(d.Events)-i))
			break
		}
		list.WriteString(line)
	}
	return list.String() + footer
}

func (d Digest) line(index int) string {
	event := d.Events[index]
	line := "• " + words.Clip(event.String(), maxEventLength)
	if index < d.missed {
		line += " (From the run of " + event.At.Format("2006-01-02 15:04") + ".)"
	}
	return line
}
