package policy

import (
	"net/http"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Site is one site to audit, or a robots.txt on its own.
type Site struct {
	Origin origin.Origin // zero for a file on its own
	Labels result.Labels
	Expect []*Expectation

	// LocalFile is judged in place of the live robots.txt.
	LocalFile *LocalFile
	// ConnectTo is the "host" or "host:port" to dial in the site's place.
	ConnectTo string
	// Header is sent to this origin only.
	Header http.Header
	// Secrets must not appear in any result. Nil means the values in Header.
	Secrets []string
	// CredentialsErr says why Header is incomplete. The site can then be audited only if it is Offline.
	CredentialsErr error
	// Offline means that LocalFile is judged without any request. What needs a server is then a remark.
	Offline bool
	// LeftOut has the labels of the expectations that only the live site gets, if this is a candidate.
	LeftOut []string
	// Logs are the paths or patterns of its access logs.
	Logs []string
	// MisplacedPath is the path of a robots.txt that the site's entry names and no crawler reads.
	MisplacedPath string
}

// LocalFile is a robots.txt on this machine.
type LocalFile struct {
	Name string // as the user wrote it
	Path string // from the working directory
	Text string
}

// IsCandidate reports whether something other than the live site is judged.
func (s *Site) IsCandidate() bool { return s.LocalFile != nil || s.ConnectTo != "" }

// Name is the site's origin, or the name of a file on its own.
func (s *Site) Name() string {
	if s.Origin.IsZero() {
		return s.localName()
	}
	return s.Origin.String()
}

// Key identifies the site from run to run. A candidate has its own. Finding IDs
// are made from it, so its form must never change.
func (s *Site) Key() string {
	if !s.IsCandidate() {
		return s.Name()
	}
	return s.Name() + candidateSeparator + strings.TrimSpace(s.localName()+" "+s.ConnectTo) + ")"
}

const candidateSeparator = " (candidate: "

// NameInKey returns the [Site.Name] that a [Site.Key] starts with.
func NameInKey(key string) string {
	name, _, _ := strings.Cut(key, candidateSeparator)
	return name
}

func (s *Site) localName() string {
	if s.LocalFile == nil {
		return ""
	}
	return s.LocalFile.Name
}

// AllSecrets returns the texts that must not appear in any result.
func (s *Site) AllSecrets() []string {
	if s.Secrets != nil {
		return s.Secrets
	}
	var secrets []string
	for _, values := range s.Header {
		for _, value := range values {
			secrets = append(secrets, value)
			secrets = append(secrets, SecretParts(value)...)
		}
	}
	return secrets
}

// SecretParts returns the parts of a header's value that may be a secret of
// their own, as in "Bearer TOKEN" or "a=1; session=TOKEN".
func SecretParts(value string) []string {
	const shortest = 8
	var parts []string
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(" ;=,", r) }) {
		if len(part) >= shortest {
			parts = append(parts, part)
		}
	}
	return parts
}
