package change

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/access"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// LostOptOut returns one change if the site no longer keeps AI out as it did, and otherwise none.
func (d Diff) LostOptOut() []result.Change {
	if d.reference != "" || !d.IsCertain() {
		return nil
	}
	const lost = "The site lost its opt-out from "
	purposes, crawlers := d.openedToAI()
	switch {
	case crawlers != nil:
		message := lost + words.List(purposes) + ": " + words.List(crawlers) + " can now fetch its pages."
		return []result.Change{summary(result.Allowed, message)}
	case access.ForbidsTraining(d.before) && !access.ForbidsTraining(d.after):
		message := lost + "AI training: robots.txt no longer has a signal that forbids it."
		return []result.Change{summary(result.Removed, message)}
	}
	return nil
}

// openedToAI returns the AI crawlers that were kept out on purpose and no longer are, and what they are for.
func (f files) openedToAI() (purposes, crawlers []string) {
	// A site that opens at its launch had been closed to everyone, and had not opted out of anything.
	wasClosed := !slices.ContainsFunc(searchEngines, func(engine robots.Agent) bool {
		return !access.BlocksAllPages(robots.NewProver(), f.before.Rules(engine))
	})
	after := access.AI(f.after).Stances()
	for i, before := range access.AI(f.before).Stances() {
		opened := slices.DeleteFunc(slices.Clone(before.Blocked), func(name string) bool {
			return !slices.Contains(after[i].Open, name) || wasClosed && !f.before.Names(name)
		})
		if len(opened) > 0 {
			purposes = append(purposes, result.Purposes[i])
			crawlers = append(crawlers, opened...)
		}
	}
	return purposes, crawlers
}
