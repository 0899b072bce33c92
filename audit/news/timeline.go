package news

import (
	"time"

	"github.com/robotsaudit/robotsaudit/audit/change"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

// Timeline is all that is remembered of one site, oldest first.
type Timeline struct {
	Key      string    // in the history
	Site     string    // its key in the policy
	Removed  time.Time // zero unless it has left the config
	Versions []TimelineVersion
	Findings []Finding
}

// TimelineVersion is a version with its text.
type TimelineVersion struct {
	Version
	Text string
}

// IsMissing reports whether the site had no robots.txt.
func (v Version) IsMissing() bool { return v.Digest == "" }

// ChangesAt returns what the version with this index does differently from the one before it.
func (t Timeline) ChangesAt(index int) []result.Change {
	if index == 0 {
		return nil
	}
	before, after := robots.Parse(t.Versions[index-1].Text), robots.Parse(t.Versions[index].Text)
	diff := change.Between(change.Stable(before), change.Stable(after))
	return append(diff.LostOptOut(), diff.All()...)
}
