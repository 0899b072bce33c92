package news_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

func TestABacklogPassesOnlyToANewChannelWithTheSameLabels(t *testing.T) {
	acme := result.Labels{"client": {"Acme"}}
	missed := []news.Event{{At: audittest.Now, Kind: news.KindChanged}}
	audience := policy.Channel{Labels: acme}.Audience()
	outbox := news.Outbox{
		"dead":      {Audience: audience, Events: missed},
		"also dead": {Audience: audience, Events: missed},
		"stays":     {Audience: audience},
	}
	channels := []policy.Channel{
		{Key: "stays", Labels: acme},
		{Key: "for all"},
		{Key: "other client", Labels: result.Labels{"client": {"Other"}}},
	}
	outbox = outbox.For(channels, audittest.Now)
	for _, channel := range channels {
		assert.Empty(t, outbox[channel.Key].Events, channel.Key)
	}

	channels = append(channels, policy.Channel{Key: "new", Labels: result.Labels{"client": {"ACME"}}})
	next := outbox.For(channels, audittest.Now.AddDate(0, 0, 1))
	assert.Equal(t, missed, next["new"].Events)
	assert.NotContains(t, next, "dead")
	assert.Empty(t, outbox.For(channels, audittest.Now.AddDate(0, 2, 0))["new"].Events, "it is too old")
}

func TestABacklogLeavesOutWhatIsOver(t *testing.T) {
	event := func(hour time.Duration, kind news.Kind, site string) news.Event {
		e := news.Event{At: audittest.Now.Add(hour * time.Hour), Kind: kind, Sites: []string{site}, Check: site}
		if kind != news.KindResolved {
			e.Level = result.LevelError
		}
		return e
	}
	missed := []news.Event{
		event(0, news.KindNew, "fixed"),
		event(0, news.KindNew, "open"),
		event(1, news.KindReminder, "open"),
		event(1, news.KindResolved, "back"),
	}
	today := []news.Event{
		event(2, news.KindResolved, "fixed"), event(2, news.KindReminder, "open"), event(2, news.KindNew, "back"),
	}
	assert.Equal(t, []string{"new back", "new open", "reminder open", "resolved fixed"},
		headings(news.WithBacklog(missed, today)))
}
