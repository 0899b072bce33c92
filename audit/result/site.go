package result

import (
	"cmp"
	"slices"
	"time"
)

// CandidateMark is how every format marks a site that is not the live one.
const CandidateMark = "candidate, not live"

// Site is the audit of one site.
type Site struct {
	Site      string `json:"site"` // its origin, or the path of a file on its own
	Candidate string `json:"candidate,omitempty"`
	// Labels has one text for each label. Several values are joined with "; ".
	Labels   map[string]string `json:"labels"`
	Status   Status            `json:"status"`
	Robots   Robots            `json:"robots"`
	Results  []Result          `json:"results"`
	Resolved []Result          `json:"resolved,omitempty"` // since the last run
	Changes  []Change          `json:"changes"`            // since the last good fetch
	Access   []Access          `json:"access,omitempty"`
	// MostlyClosed has the indexes in Access of the crawlers to which the home page, or most pages, are closed.
	MostlyClosed []int `json:"mostly_closed,omitempty"`
	// AI is nil if the rules are unknown.
	AI *AI `json:"ai,omitempty"`
	// Traffic is nil unless the site's access logs were read.
	Traffic *Traffic `json:"traffic,omitempty"`
	// Edit sums up the changes. It is nil if there are none.
	Edit *Edit `json:"edit,omitempty"`
	// Timeline has the events of the report's period, oldest first.
	Timeline []Event `json:"timeline,omitempty"`
	// Patch is one unified diff of robots.txt that settles all the findings that can be repaired.
	Patch string `json:"patch,omitempty"`

	// Key is set if the history knows the site by another name than Site, as it does a candidate.
	Key string `json:"key,omitempty"`
	// LabelLists has the separate values of each label that has several.
	LabelLists Labels `json:"label_lists,omitempty"`
	// NotChecked lists the checks whose silence does not mean that all is well.
	NotChecked []string `json:"not_checked,omitempty"`
	// Down is set if robots.txt or the home page did not answer, or gave a server error.
	Down bool `json:"down,omitempty"`
	// Unseen lists the checks that could not look, because the home page or the access log could not be read.
	Unseen []string `json:"unseen,omitempty"`
	// LeftOut lists the expectations that a candidate does not get, because they are only for the live site.
	LeftOut []string `json:"left_out,omitempty"`
}

// HistoryKey identifies the site from run to run.
func (s *Site) HistoryKey() string { return cmp.Or(s.Key, s.Site) }

// WasSeenBy reports whether a check could look at the site, so that its silence means that all is well.
func (s *Site) WasSeenBy(check string) bool {
	return s.Robots.State.Known() && !s.Robots.WebPage && !slices.Contains(s.Unseen, check)
}

// IsPlaceholder reports whether this is the site that holds the notices in [Report.SitesWithNotices].
func (s *Site) IsPlaceholder() bool { return s.Status == "" }

// Title is the site's name, marked if it is a candidate.
func (s *Site) Title() string { return Title(s.Site, s.Candidate != "") }

// Title returns a site's name, marked if it is a candidate.
func Title(name string, candidate bool) string {
	if candidate {
		return name + " (" + CandidateMark + ")"
	}
	return name
}

// Titles returns the sites' titles.
func Titles(sites []*Site) []string {
	titles := make([]string, len(sites))
	for i, site := range sites {
		titles[i] = site.Title()
	}
	return titles
}

// SetLabels fills in Labels and LabelLists.
func (s *Site) SetLabels(labels Labels) {
	s.Labels = make(map[string]string, len(labels))
	s.LabelLists = nil
	for name, values := range labels {
		s.Labels[name] = labels.Text(name)
		if len(values) == 1 {
			continue
		}
		if s.LabelLists == nil {
			s.LabelLists = Labels{}
		}
		s.LabelLists[name] = values
	}
}

// AllLabels returns the labels with their separate values.
func (s *Site) AllLabels() Labels {
	labels := make(Labels, len(s.Labels))
	for name := range s.Labels {
		labels[name] = s.LabelValues(name)
	}
	return labels
}

// LabelValues returns the separate values of a label.
func (s *Site) LabelValues(name string) []string {
	if values, ok := s.LabelLists[name]; ok {
		return values
	}
	if value, ok := s.Labels[name]; ok {
		return []string{value}
	}
	return nil
}

// StatusOf returns the status of a site with these results.
func StatusOf(results []Result) Status {
	worst := LevelPass
	hasWaivedOutage := false
	for i := range results {
		r := &results[i]
		worst = min(worst, r.Level())
		hasWaivedOutage = hasWaivedOutage || r.Outage && r.Status == Waived
	}
	switch {
	case worst <= LevelError:
		return Fail
	case worst == LevelUnknown:
		return Unknown
	case worst == LevelWarning:
		return Warn
	case hasWaivedOutage:
		return Waived
	}
	return Pass
}

// Robots is what fetching robots.txt gave.
type Robots struct {
	State      FetchState `json:"state"`
	HTTPStatus int        `json:"http_status,omitempty"`
	URL        string     `json:"url,omitempty"`  // after redirects
	File       string     `json:"file,omitempty"` // the local file that was judged in its place
	Redirects  []Hop      `json:"redirects,omitempty"`
	// Server is the address that was asked, as "host:port". It is empty behind a proxy.
	Server string `json:"server,omitempty"`
	// Read is when the file was requested, or read from this machine.
	Read time.Time `json:"read,omitzero"`
	// WebPage is set if the answer is a web page without rules, which says nothing about the site's own file.
	WebPage bool `json:"web_page,omitempty"`
	// SHA256 is the file's key in Report.Files. It is empty unless the state is Found.
	SHA256 string `json:"sha256,omitempty"`
}

// FetchState is what a fetch of robots.txt means.
type FetchState string

// The states of a fetch. Only the first two say what crawlers see.
const (
	Found       FetchState = "found"
	Missing     FetchState = "missing"
	Refused     FetchState = "refused"
	ServerError FetchState = "server-error"
	Unreachable FetchState = "unreachable"
	SourceCode  FetchState = "source-code" // a local file is a program or a template
)

// Known reports whether the rules that crawlers obey were seen.
func (s FetchState) Known() bool { return s == Found || s == Missing }

// Hop is one request and the status of its answer.
type Hop struct {
	URL    string `json:"url"`
	Status int    `json:"status"`
}
