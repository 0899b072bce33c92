package result

// FailedURL is a key URL, or one of a sitemap, that does not end in an indexable page.
type FailedURL struct {
	URL      string `json:"url"`
	Status   int    `json:"status,omitempty"`    // of the last answer; zero if there was none
	FinalURL string `json:"final_url,omitempty"` // after redirects
	Via      string `json:"via,omitempty"`       // where the first redirect leads, if that is another URL
	Reason   string `json:"reason"`              // in a few words, the same for URLs with one cause
	// Level is the URL's own, which may be milder than its result's. It is zero if they are always the same.
	Level Level `json:"level,omitzero"`
	// Value is what the list says the URL earns, and Unit is "clicks" or "links".
	Value int    `json:"value,omitempty"`
	Unit  string `json:"unit,omitempty"`
}
