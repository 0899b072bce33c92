package view

import (
	"fmt"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// TrafficRow is one crawler's requests to one site.
type TrafficRow struct {
	*result.CrawlerTraffic
	Site *result.Site
}

// TrafficRows returns a row for each crawler in each site's logs.
func (v *Report) TrafficRows() []TrafficRow {
	var rows []TrafficRow
	for _, site := range v.Sections {
		if site.Traffic == nil {
			continue
		}
		for i := range site.Traffic.Crawlers {
			rows = append(rows, TrafficRow{CrawlerTraffic: &site.Traffic.Crawlers[i], Site: site})
		}
	}
	return rows
}

// SenderText says how sure it is that the requests came from the crawler that they name.
func SenderText(c *result.CrawlerTraffic) string {
	switch c.Verified {
	case c.Requests:
		return "verified"
	case 0:
		return "claims to be"
	}
	return words.Number(c.Verified) + " verified; the rest claims to be"
}

// Minute writes a time of a log. The zero time gives an empty text.
func Minute(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format("2006-01-02 15:04")
}

// LogText says what the logs cover.
func LogText(t *result.Traffic) string {
	text := fmt.Sprintf("%s, from %s to %s UTC", words.Count(t.Lines, "line"), Minute(t.From), Minute(t.To))
	if t.OtherHosts > 0 {
		text += "; " + words.Number(t.OtherHosts) + " for other hosts"
	}
	if t.Unreadable > 0 {
		text += "; " + words.Number(t.Unreadable) + " unreadable"
	}
	return text
}

// DisallowedTexts has a sentence for each example, and for anything that explains the requests.
func DisallowedTexts(c *result.CrawlerTraffic) []string {
	var texts []string
	for _, e := range c.Examples {
		place := fmt.Sprint("line ", e.Line)
		if e.Version > 0 {
			place += fmt.Sprint(" of version ", e.Version)
		}
		sender := "not verified"
		if e.Verified {
			sender = "verified"
		}
		texts = append(texts,
			fmt.Sprintf(`%s %s (status %d, %s): "%s", %s.`, Minute(e.At), e.Path, e.Status, sender, e.Rule, place))
	}
	if texts == nil {
		return nil
	}
	if c.RobotsRefused > 0 {
		texts = append(texts, "It may not know the rules, because the server refused "+
			words.Count(c.RobotsRefused, "request")+" for robots.txt.")
	}
	if crawler, _ := crawlers.Find(c.Agent); crawler.MayIgnore {
		texts = append(texts, "Its operator says that it may ignore robots.txt.")
	}
	return texts
}
