package news

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/policy"
)

// Outbox has the backlog of each recipient, by its key. One that has missed nothing has an empty backlog.
type Outbox map[string]Backlog

// Backlog is the events that a recipient has not received yet.
type Backlog struct {
	Audience string // its channel's
	Events   []Event
}

// maxWaitForChannel is how long the backlog of a removed recipient waits for one that replaces it.
const maxWaitForChannel = 30 * 24 * time.Hour

// For returns the outbox for today's channels. A new recipient takes over the backlog of removed ones
// with the same labels. Other labels would be a leak, and a recipient that stays has heard the news.
func (o Outbox) For(channels []policy.Channel, now time.Time) Outbox {
	next := Outbox{}
	var newKeys []string
	for _, channel := range channels {
		for _, recipient := range channel.Recipients() {
			backlog, isKnown := o[recipient.Key]
			next[recipient.Key] = Backlog{Audience: channel.Audience(), Events: backlog.Events}
			if !isKnown {
				newKeys = append(newKeys, recipient.Key)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(o)) {
		old := o[key]
		isRecent := func(e Event) bool { return now.Sub(e.At) < maxWaitForChannel }
		if _, stays := next[key]; stays || !slices.ContainsFunc(old.Events, isRecent) {
			continue
		}
		heirs := slices.DeleteFunc(slices.Clone(newKeys), func(key string) bool {
			return !strings.EqualFold(next[key].Audience, old.Audience)
		})
		for _, heir := range heirs {
			next[heir] = Backlog{Audience: next[heir].Audience, Events: union(next[heir].Events, old.Events)}
		}
		if len(heirs) == 0 {
			next[key] = old
		}
	}
	return next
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

// maxBacklog limits the events that are kept for a recipient that stays down.
const maxBacklog = 100_000

// WithBacklog returns this run's events and those that a recipient has missed, worst first. It leaves
// out a missed event that a later one brings up to date, so that nobody acts on what is over.
func WithBacklog(missed, events []Event) []Event {
	all := slices.Concat(events, missed)
	for i := len(events); i < len(all); i++ {
		all[i].Late = true
	}
	slices.SortStableFunc(all, func(a, b Event) int { return b.At.Compare(a.At) })

	type subject struct{ sites, check, target string }
	later := map[subject]Kind{}
	var current []Event
	for _, e := range all {
		s := subject{sites: strings.Join(e.Sites, " "), check: e.Check, target: e.Target}
		isOver := later[s] == KindResolved && e.Level != 0
		isOutdated := later[s] != "" && (e.Kind == KindReminder || e.Kind == KindResolved)
		// An event with details is about more than its own finding.
		if len(e.Details) > 0 || !isOver && !isOutdated {
			current = append(current, e)
		}
		later[s] = e.Kind
	}
	sortEvents(current)
	return current[:min(len(current), maxBacklog)]
}
