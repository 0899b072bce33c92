package result

import "time"

// Traffic is what known crawlers did, by a site's access logs. It has no visitor's address and no URL's query.
type Traffic struct {
	// Lines counts all the lines, and the next two count some of them.
	Lines      int `json:"lines"`
	Unreadable int `json:"unreadable"`
	OtherHosts int `json:"other_hosts"`
	// From and To are the times of the site's first and last request.
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`
	// Crawlers are those that made a request, the busiest first.
	Crawlers []CrawlerTraffic `json:"crawlers"`
}

// CrawlerTraffic is the requests that have one crawler's name.
type CrawlerTraffic struct {
	Agent    string `json:"agent"`
	Requests int    `json:"requests"`
	// Verified came from an address that the operator has published. The others only claim to be this crawler.
	Verified int `json:"verified"`
	// Disallowed are those that every version of robots.txt which the crawler could have held forbids.
	Disallowed         int `json:"disallowed"`
	DisallowedVerified int `json:"disallowed_verified"`
	// NotJudged came before the first known version of robots.txt.
	NotJudged int `json:"not_judged"`
	Refused   int `json:"refused"`
	// LastRead is when it last asked for robots.txt and was not refused.
	LastRead time.Time `json:"last_read,omitzero"`
	// RobotsRefused counts its refused requests for robots.txt.
	RobotsRefused int `json:"robots_refused,omitempty"`
	// Recent covers the last days of the log. Only a search engine has it.
	Recent *RecentTraffic `json:"recent,omitempty"`
	// Examples are the latest disallowed requests for a few different paths, the latest first.
	Examples []DisallowedRequest `json:"examples,omitempty"`
}

// RecentDays is how many days [RecentTraffic] covers.
const RecentDays = 7

// RecentTraffic counts a crawler's recent requests, and those of them that are verified.
type RecentTraffic struct {
	All      Answers `json:"all"`
	Verified Answers `json:"verified"`
}

// Answers counts requests by what the server did. A request that got no answer is neither served nor refused.
type Answers struct {
	Requests int `json:"requests"`
	Served   int `json:"served"`
	Refused  int `json:"refused"`
}

// DisallowedRequest is one request, and the line that forbade it.
type DisallowedRequest struct {
	At       time.Time `json:"at"`
	Path     string    `json:"path"` // "?…" stands for its query
	Status   int       `json:"status"`
	Verified bool      `json:"verified"`
	// Version is the number of the robots.txt in the site's history. It is zero for a file that was given.
	Version int    `json:"version,omitempty"`
	Line    int    `json:"line"`
	Rule    string `json:"rule"`
}
