package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/standin"
)

// Response is how a fetch ended. At most one of Failure, Firewall, Parking
// and TooManyRedirects is set. If none is, Status is the site's final answer.
type Response struct {
	URL              *url.URL // the last one that was requested
	Status           int
	Header           http.Header
	Redirects        []result.Hop  // the answers that led to URL
	Certificates     []Certificate // of each answer that came over HTTPS
	Failure          *Failure
	standin.Match    // who answered in the site's place
	TooManyRedirects bool
	Elapsed          time.Duration // of all attempts, without the waits between them
}

// IsStandIn reports whether a firewall or a parking service answered in the site's place.
func (r *Response) IsStandIn() bool { return r.Firewall != "" || r.Parking != "" }

// IsRefusal reports whether the answer is not the site's own, or may be meant
// for this auditor alone, so that it says nothing about what the site gives crawlers.
func (r *Response) IsRefusal() bool {
	return r.IsStandIn() || r.Status == http.StatusForbidden || r.Status == http.StatusTooManyRequests
}

// IsServerError reports whether the status is a 5xx.
func (r *Response) IsServerError() bool { return r.Status >= http.StatusInternalServerError }

// IsGone reports whether the status says that there is no such file.
func (r *Response) IsGone() bool {
	return r.Status == http.StatusNotFound || r.Status == http.StatusGone
}

func (r *Response) isLoop() bool {
	last := r.URL.String()
	return slices.ContainsFunc(r.Redirects, func(hop result.Hop) bool { return hop.URL == last })
}

// Describe says how the fetch ended, to follow the name of what was fetched.
func (r *Response) Describe() string {
	switch {
	case r.Failure != nil:
		return "could not be read: " + r.Failure.Cause
	case r.Firewall != "":
		return fmt.Sprintf("was answered by a firewall or bot protection (%s, status %d) in the site's place",
			r.Firewall, r.Status)
	case r.Parking != "":
		return "was answered by " + r.Parking + " with a page for parked, expired or suspended domains"
	case r.TooManyRedirects && r.isLoop():
		return "redirects in a loop"
	case r.TooManyRedirects:
		return fmt.Sprintf("redirects more than %d times", len(r.Redirects))
	}
	answer := strings.TrimSpace(fmt.Sprintf("answers %d %s", r.Status, http.StatusText(r.Status)))
	if len(r.Redirects) > 0 {
		return "redirects to " + r.URL.String() + ", which " + answer
	}
	return answer
}

// Facts returns the values that Describe states, to tell one outcome from another.
func (r *Response) Facts() []any {
	switch {
	case r.Failure != nil:
		return []any{r.Failure.Cause}
	case r.Firewall != "":
		return []any{r.Firewall, r.Status}
	case r.Parking != "":
		return []any{"parked", r.Parking}
	case r.TooManyRedirects:
		return []any{r.isLoop(), len(r.Redirects)}
	case len(r.Redirects) > 0:
		return []any{r.Status, r.URL}
	}
	return []any{r.Status}
}
