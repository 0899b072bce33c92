package news_test

import (
	"testing"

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

func TestABacklogReachesAChannelThatWasAddedBeforeTheOldOneWasRemoved(t *testing.T) {
	first, second := audittest.Now, audittest.Now.AddDate(0, 0, 1)
	critical := news.Event{At: first, Kind: news.KindNew, Level: result.LevelError, Critical: true}
	change := news.Event{At: first, Kind: news.KindChanged}
	dead, healthy := policy.Channel{Key: "dead"}, policy.Channel{Key: "healthy"}
	added, pager := policy.Channel{Key: "added"}, policy.Channel{Key: "pager", Level: result.LevelCritical}

	outbox := news.Outbox{}.For([]policy.Channel{dead, healthy}, first)
	outbox["dead"] = news.Backlog{Audience: dead.Audience(), Since: first, Events: []news.Event{critical, change}}
	outbox = outbox.For([]policy.Channel{dead, healthy, added, pager}, second)
	outbox = outbox.For([]policy.Channel{healthy, added, pager}, second.AddDate(0, 0, 1))
	assert.Empty(t, outbox["healthy"].Events)
	assert.Equal(t, []news.Event{critical, change}, outbox["added"].Events)
	assert.Equal(t, []news.Event{critical}, outbox["pager"].Events)
	assert.NotContains(t, outbox, "dead")
}

func TestAMailBacklogOfFormat1GoesOnlyToItsOwnAddresses(t *testing.T) {
	mail := policy.Channel{Key: "email [a@a.test] map[] 1", Email: &policy.Email{To: []string{"a@a.test"}}}
	missed := []news.Event{{At: audittest.Now, Kind: news.KindChanged}}
	outbox := news.Outbox{mail.Key: {Audience: mail.Audience(), Events: missed}}
	outbox = outbox.For([]policy.Channel{mail, {Key: "slack"}}, audittest.Now.AddDate(0, 0, 1))
	assert.Equal(t, missed, outbox[mail.Recipients()[0].Key].Events)
	assert.Empty(t, outbox["slack"].Events)
	assert.Len(t, outbox, 2)
}
