package news

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// sighting is a finding as a workbook showed it. A reviewer's waiver accepts that, and nothing
// worse. Histories and workbooks store its JSON form, so its fields must keep their meaning.
type sighting struct {
	State        // with a digest for each entry of Involves
	ID    string `json:"id"`
	Check string `json:"check"`
	Site  string `json:"site"` // a digest of its key
	File  string `json:"file"` // the start of the digest of robots.txt
	// IsGone is set once a run has seen the site without the finding.
	IsGone bool `json:"gone,omitempty"`
}

// ShownState returns the State of the review.Shown that a workbook records for a finding.
func ShownState(site *result.Site, r *result.Result) string {
	return sightingOf(site, r, stateOf(r)).String()
}

// ShownSubject returns its Subject. A check's finding has none, because it keeps its ID.
func ShownSubject(site *result.Site, r *result.Result) string {
	if r.Expectation == "" {
		return ""
	}
	return subjectOf(site, r).String()
}

func sightingOf(site *result.Site, r *result.Result, state State) sighting {
	const fileDigits = 16
	state.Waived = false
	state.Involves = digestEntries(state.Involves)
	file := site.Robots.SHA256
	return sighting{
		State: state,
		ID:    r.ID,
		Check: r.Check,
		Site:  siteDigest(site),
		File:  file[:min(len(file), fileDigits)],
	}
}

func siteDigest(site *result.Site) string { return result.NewSignature(site.HistoryKey()) }

// digestEntries makes the lines fit in a cell. Past a limit they are one entry, so any change to them is worse.
func digestEntries(lines string) string {
	const maxEntries, digestSize = 3000, 6
	if lines == "" {
		return ""
	}
	entries := strings.Split(lines, "\n")
	if len(entries) > maxEntries {
		entries = []string{lines}
	}
	for i, entry := range entries {
		sum := sha256.Sum256([]byte(entry))
		entries[i] = base64.RawURLEncoding.EncodeToString(sum[:digestSize])
	}
	return strings.Join(entries, "\n")
}

func (s sighting) String() string {
	encoded, _ := json.Marshal(s) // these types always can be
	return string(encoded)
}

func parseSighting(text string) (s sighting, ok bool) {
	err := json.Unmarshal([]byte(text), &s)
	return s, err == nil
}

// exceeds reports whether this sighting of a result has something that the accepted one did not.
func (s sighting) exceeds(accepted sighting, r *result.Result) bool {
	// To waive a drift is to approve that one version.
	if s.Check == check.Drift.ID && s.Involves != accepted.Involves {
		return true
	}
	// An edited expectation has another ID, and may ask for more of the same file.
	hasSameInput := s.ID == accepted.ID && s.File == accepted.File && judgesFileAlone(s.Check)
	return s.isWorseThan(accepted.State, hasSameInput) || hasNewBadURL(r, s.State, accepted.State)
}
