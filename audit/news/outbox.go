package news

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Outbox has the backlog of each recipient, by its key. One that has missed nothing has an empty backlog.
type Outbox map[string]Backlog

// Backlog is the events that a recipient has not received yet.
type Backlog struct {
	Audience string // its channel's
	// Since is the first run that had the recipient. It is zero for one from format 1 of the history.
	Since time.Time
	// Reminded is when it was last told of all that is open.
	Reminded time.Time
	Events   []Event
}

// maxWaitForChannel is how long the backlog of a removed recipient waits for one that replaces it.
const maxWaitForChannel = 30 * 24 * time.Hour

// For returns the outbox for today's channels. What a removed recipient has missed goes to those with the
// same labels that came later. Other labels would be a leak, and a recipient that was there has heard the news.
func (o Outbox) For(channels []policy.Channel, now time.Time) Outbox {
	next := Outbox{}
	levels := map[string]result.Level{}
	gone := maps.Clone(o)
	for _, channel := range channels {
		for _, recipient := range channel.Recipients() {
			backlog, isKnown := o[recipient.Key]
			if !isKnown {
				// Format 1 kept one backlog for all the addresses of a channel.
				backlog = Backlog{Since: now, Events: o[channel.Key].Events}
			}
			backlog.Audience = channel.Audience()
			next[recipient.Key] = backlog
			levels[recipient.Key] = channel.LowestLevel()
			delete(gone, recipient.Key)
		}
		delete(gone, channel.Key)
	}

	isRecent := func(e Event) bool { return now.Sub(e.At) < maxWaitForChannel }
	for _, key := range slices.Sorted(maps.Keys(gone)) {
		old := gone[key]
		if !slices.ContainsFunc(old.Events, isRecent) {
			continue
		}
		old.Events = next.passOn(old, levels, now)
		if len(old.Events) > 0 {
			next[key] = old
		}
	}
	return next
}

// passOn gives a removed recipient's events to those that could not hear them, and returns the events that nobody
// took. levels has the present recipients.
func (o Outbox) passOn(old Backlog, levels map[string]result.Level, now time.Time) (left []Event) {
	isTaken := make([]bool, len(old.Events))
	for key, lowest := range levels {
		backlog := o[key]
		if !strings.EqualFold(backlog.Audience, old.Audience) {
			continue
		}
		var taken []Event
		for i, e := range old.Events {
			cameLater := e.At.Before(backlog.Since) || backlog.Since.Equal(now)
			if cameLater && e.reaches(lowest) {
				taken = append(taken, e)
				isTaken[i] = true
			}
		}
		backlog.Events = union(backlog.Events, taken)
		o[key] = backlog
	}
	for i, e := range old.Events {
		if !isTaken[i] {
			left = append(left, e)
		}
	}
	return left
}

// reaches reports whether a channel with this level gets the event. Where the event does not say, it does.
func (e Event) reaches(lowest result.Level) bool {
	switch {
	case e.Kind == KindResolved:
		return true
	case e.Level == 0:
		return lowest >= result.LevelWarning
	case e.Level == result.LevelUnknown:
		return lowest >= result.LevelError
	}
	return e.shownLevel() <= lowest
}

// union keeps one copy of an event that several recipients have missed.
func union(a, b []Event) []Event {
	type identity struct {
		at   int64
		text string
	}
	seen := map[identity]bool{}
	var events []Event
	for _, e := range slices.Concat(a, b) {
		id := identity{at: e.At.Unix(), text: e.String()}
		if !seen[id] {
			seen[id] = true
			events = append(events, e)
		}
	}
	return events
}
