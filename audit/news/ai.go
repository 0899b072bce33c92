package news

import (
	"slices"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/access"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Postures are a site's last known postures on each of the [result.Purposes].
type Postures [result.PurposeCount]struct {
	Signature string
	Since     time.Time
}

// areThoseOf reports whether no posture has changed.
func (p Postures) areThoseOf(ai *result.AI) bool {
	for i, stance := range ai.Stances() {
		if stance.Signature != p[i].Signature {
			return false
		}
	}
	return true
}

// VersionsNeeded returns the keys of the sites whose earlier versions [Compare] reads.
func VersionsNeeded(scope Scope, report *result.Report) []string {
	var keys []string
	for i, site := range scope.audited() {
		if ai := report.Sites[i].AI; ai != nil && site.stored.HasVersion && !site.stored.Postures.areThoseOf(ai) {
			keys = append(keys, site.stored.Key)
		}
	}
	return keys
}

// datePostures gives the site's stances their dates, and returns what to store.
//
// A new posture is dated by reading the earlier versions again. That gives the right date also
// when the history is older than this record, and when a release has added crawlers.
func (c *comparison) datePostures(stored Site, site *result.Site) (Postures, error) {
	postures := stored.Postures
	if site.AI == nil {
		return postures, nil
	}
	site.AI = new(*site.AI)
	for i, stance := range site.AI.Stances() {
		if stance.Signature == postures[i].Signature {
			stance.Since = postures[i].Since
			continue
		}
		if !isVersion(site.Robots, stored) {
			continue
		}
		since, err := c.startOfPosture(c.past.Versions[stored.Key], site, i)
		if err != nil {
			return Postures{}, err
		}
		stance.Since = since
		postures[i].Since = since
		postures[i].Signature = stance.Signature
	}
	return postures, nil
}

// startOfPosture returns the first run of the unbroken series that gave today's posture on a purpose.
func (c *comparison) startOfPosture(versions []Version, site *result.Site, purpose int) (time.Time, error) {
	start := c.now
	for _, version := range slices.Backward(versions) {
		if version.Digest != site.Robots.SHA256 {
			file, err := parseFile(c.past.Files, version.Digest)
			if err != nil {
				return time.Time{}, err
			}
			if access.AI(file).Stances()[purpose].Signature != site.AI.Stances()[purpose].Signature {
				break
			}
		}
		start = version.At
	}
	return start, nil
}
