package fetch

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// Hop is one request and its answer.
type Hop struct {
	URL    string `json:"url"`
	Status int    `json:"status"`
}

// Response is how a fetch ended. At most one of Failure, Firewall, Endless and
// StoppedAt is set; otherwise Status is the site's final answer.
type Response struct {
	URL       *url.URL // the last one requested
	Status    int
	Header    http.Header
	Redirects []Hop // the answers that led to URL
	Failure   *Failure
	Firewall  string        // the bot protection that answered in the site's place
	Endless   bool          // more redirects than allowed
	StoppedAt *url.URL      // where StopAt ended it
	Elapsed   time.Duration // of all attempts, without waiting
}

// TurnedAway reports whether the answer may be meant for this auditor alone,
// so that it says nothing of what crawlers get.
func (r *Response) TurnedAway() bool {
	return r.Firewall != "" || r.Status == http.StatusForbidden || r.Status == http.StatusTooManyRequests
}

// Describe says how the fetch ended, to follow the name of what was fetched.
func (r *Response) Describe() string {
	switch {
	case r.Failure != nil:
		return "could not be read: " + r.Failure.Cause
	case r.Firewall != "":
		return fmt.Sprintf("was answered by %s's bot protection (status %d) in the site's place", r.Firewall, r.Status)
	case r.Endless && slices.ContainsFunc(r.Redirects, func(hop Hop) bool { return hop.URL == r.URL.String() }):
		return "redirects in a loop"
	case r.Endless:
		return fmt.Sprintf("redirects more than %d times", len(r.Redirects))
	}
	answer := strings.TrimSpace(fmt.Sprintf("answers %d %s", r.Status, http.StatusText(r.Status)))
	if len(r.Redirects) > 0 {
		return "redirects to " + r.URL.String() + ", which " + answer
	}
	return answer
}
