package audit

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/robots"
)

const (
	redacted = "[secret]"
	// Hiding a shorter secret, as in "X-Preview: 1", would hide too much ordinary text.
	minSecretLength = 5
)

// redactor hides a site's secrets, which its server may echo in a redirect or a body.
type redactor struct {
	// forms has each secret in every form that it may come back in, longest first.
	forms []string
}

func newRedactor(site *policy.Site) redactor {
	var forms []string
	for _, secret := range site.AllSecrets() {
		if len(secret) >= minSecretLength && !isShownAnyway(secret, site) {
			forms = append(forms, secret, url.QueryEscape(secret), url.PathEscape(secret), robots.Escape(secret))
		}
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return redactor{forms: forms}
}

// isShownAnyway reports whether the site's name or policy has the secret in it.
// Hiding it elsewhere would only show that it is the secret.
func isShownAnyway(secret string, site *policy.Site) bool {
	inLabel := func(e *policy.Expectation) bool { return strings.Contains(e.Label, secret) }
	return strings.Contains(site.Name(), secret) || slices.ContainsFunc(site.Expect, inLabel)
}

func (r redactor) redact(text string) string {
	const ellipsis = "…"
	for _, form := range r.forms {
		text = strings.ReplaceAll(text, form, redacted)
		if !strings.Contains(text, ellipsis) {
			continue
		}
		// A message may have shortened the text in the middle of a secret.
		for end := len(form) - 1; end >= minSecretLength; end-- {
			text = strings.ReplaceAll(text, form[:end]+ellipsis, redacted+ellipsis)
		}
	}
	return text
}
