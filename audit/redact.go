package audit

import (
	"net/url"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/robots"
)

// redactor hides a site's secrets, which its server may echo in a redirect or a
// body. It holds each in every form that it might come back in, longest first.
type redactor []string

const (
	redacted = "[secret]"
	// Hiding a shorter one, as in "X-Preview: 1", would hide everything.
	shortestSecret = 5
)

func redactorFor(site *config.Site) (forms redactor) {
	for _, secret := range site.Secrets {
		// Hiding a word that the user's own entry shows would only give it away.
		public := strings.Contains(site.Name(), secret) ||
			slices.ContainsFunc(site.Expect, func(e *config.Expectation) bool { return strings.Contains(e.Label, secret) })
		if len(secret) >= shortestSecret && !public {
			forms = append(forms, secret, url.QueryEscape(secret), url.PathEscape(secret), robots.Escape(secret))
		}
	}
	slices.SortFunc(forms, func(a, b string) int { return len(b) - len(a) })
	return forms
}

func (forms redactor) hide(text string) string {
	for _, form := range forms {
		text = strings.ReplaceAll(text, form, redacted)
		// A message may have clipped the text in the middle of a secret.
		for end := len(form) - 1; end >= shortestSecret && strings.Contains(text, "…"); end-- {
			text = strings.ReplaceAll(text, form[:end]+"…", redacted+"…")
		}
	}
	return text
}
