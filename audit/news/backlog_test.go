package news_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// missAll returns what a recipient gets who was down until the last night. Each night has a text for each site.
func missAll(t *testing.T, yaml string, nights ...[]string) []news.Event {
	t.Helper()
	d := newDiary(t)
	var missed []news.Event
	for _, texts := range nights {
		events := d.runFiles(yaml, texts...)
		missed = news.WithBacklog(missed, events, d.last)
	}
	return missed
}

func TestABacklogDoesNotPresentWhatIsOverAsCurrent(t *testing.T) {
	healthy, shut := []string{closed + "Sitemap: https://a.test/map.xml\n"}, []string{closedFile}
	events := missAll(t, "expect: {allowed: /}", healthy, shut, shut, healthy)
	require.Equal(t, []string{"resolved allowed", "new allowed"}, headings(events))
	assert.Contains(t, events[1].Headline(), "Over now (was critical): a.test")

	events = missAll(t, "expect: {allowed: /}", []string{"User-agent: *\nDisallow:\n"}, shut, shut, []string{""})
	assert.Equal(t, []string{"resolved allowed"}, headings(events), "an event without details is left out")
}

func TestABacklogNamesOnlyTheSitesThatStillFail(t *testing.T) {
	events := missAll(t, expectPrivate,
		[]string{oneHole, oneHole, oneHole, oneHole}, []string{closed, oneHole, closed, oneHole})
	assert.Equal(t, news.KindNew, events[0].Kind)
	assert.Equal(t, []string{"https://b.test", "https://d.test"}, events[0].Sites)
}

func TestABacklogKeepsAnEventWhileOneOfItsFindingsIsOpen(t *testing.T) {
	const shop = closed + "Disallow: /shop/\n"
	events := missAll(t, "expect: {allowed: [/shop/a, /shop/b]}", []string{shop}, []string{shop + "Allow: /shop/a\n"})
	assert.Equal(t, news.KindNew, events[0].Kind)
	assert.Contains(t, events[0].Message, "/shop/b")
	assert.False(t, events[0].Over)
}

func TestABacklogDoesNotCallAnErrorOverBecauseItsSiteHasMoved(t *testing.T) {
	d := newDiary(t)
	missed := d.runWeb(serving(oneHole), "sites: http://a.test\n"+expectPrivate)
	events := d.runWeb(serving(oneHole), "sites: a.test\n"+expectPrivate)
	first := news.WithBacklog(missed, events, d.last)[0]
	assert.Equal(t, "blocked", first.Check)
	assert.False(t, first.Over)
}

func TestABacklogLeavesOutANetworkFaultThatIsOver(t *testing.T) {
	d := newDiary(t)
	sites, yaml := fleet(closed, 10)
	missed := d.runWeb(audittest.Web{}, yaml)
	events := d.runWeb(sites, yaml)
	assert.Equal(t, []string{"resolved our-network"}, headings(news.WithBacklog(missed, events, d.last)))
}

func TestABacklogKeepsOnlyTheLatestReminderAndNoEndOfWhatIsBack(t *testing.T) {
	event := func(hour time.Duration, kind news.Kind, site string) news.Event {
		e := news.Event{At: audittest.Now.Add(hour * time.Hour), Kind: kind, Sites: []string{site}, Check: site}
		if kind != news.KindResolved {
			e.Level = result.LevelError
		}
		return e
	}
	missed := []news.Event{
		event(0, news.KindNew, "open"), event(1, news.KindReminder, "open"), event(1, news.KindResolved, "back"),
	}
	today := []news.Event{event(2, news.KindReminder, "open"), event(2, news.KindNew, "back")}
	assert.Equal(t, []string{"new back", "new open", "reminder open"},
		headings(news.WithBacklog(missed, today, &result.Report{})))
}
