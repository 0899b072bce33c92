package audit

import (
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
)

// keyOf returns the name under which the site's findings are stored.
func (a *auditor) keyOf(site *policy.Site) string {
	key := site.Key()
	if past := a.past.Sites[key]; past != nil {
		return past.Key
	}
	return key
}

// historyOf returns the site's past with this run, or nil without a history. text is the file with its secrets hidden.
func (a *auditor) historyOf(
	site *policy.Site, fetched result.Robots, text string, isDown bool,
) (*check.SiteHistory, error) {
	past := a.past.Sites[site.Key()]
	if past == nil {
		return nil, nil
	}
	history := &check.SiteHistory{SitePast: *past}
	history.Outages = past.Outages.Add(isDown)
	if past.Baseline.At.IsZero() || !fetched.State.Known() || fetched.SHA256 == past.Baseline.Digest {
		return history, nil
	}
	approved, err := a.past.Files.Text(past.Baseline.Digest)
	history.Approved = robots.Parse(approved)
	history.Present = robots.Parse(text)
	return history, err
}
