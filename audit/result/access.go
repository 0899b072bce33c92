package result

// Access is how much of a site one crawler may fetch.
type Access uint8

// The degrees of access.
const (
	AccessUnknown Access = iota
	AccessOpen
	AccessPartly
	AccessClosed
)

var accessNames = []string{"unknown", "open", "partly", "closed"}

func (a Access) String() string { return accessNames[a] }

// MarshalText writes the degree's name.
func (a Access) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads a degree's name.
func (a *Access) UnmarshalText(text []byte) error {
	return unmarshalName(a, text, "a degree of access", accessNames)
}

// AccessOf returns the access of the crawler that has this index in Report.Crawlers.
func (s *Site) AccessOf(crawler int) Access {
	if crawler < len(s.Access) {
		return s.Access[crawler]
	}
	return AccessUnknown
}
