package config

import (
	"encoding/base64"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/policy"
)

// readCredentials reads an entry's headers and basic_auth.
func (l *loader) readCredentials(site *policy.Site, f fields) {
	unset := l.allowingUnset(func() {
		l.readHeaders(site, f.get("headers"))
		l.readBasicAuth(site, f.get("basic_auth"))
	})
	if len(unset) > 0 {
		site.CredentialsErr = unset
		l.config.unsetInSites = append(l.config.unsetInSites, unset...)
	}
}

func (l *loader) readHeaders(site *policy.Site, node *yaml.Node) {
	for _, e := range l.entries(node, "headers") {
		value, secrets := l.secret(e.value)
		l.setHeader(site, e.key, e.name, value)
		site.Secrets = slices.Concat(site.Secrets, secrets, policy.SecretParts(value))
	}
}

func (l *loader) readBasicAuth(site *policy.Site, node *yaml.Node) {
	if node == nil {
		return
	}
	f := l.fields(node, "basic_auth", []string{"user", "password"})
	l.require(f, "basic_auth", "user", "password")
	user, _ := l.secret(f.get("user"))
	password, secrets := l.secret(f.get("password"))
	token := base64.StdEncoding.EncodeToString([]byte(user + ":" + password))
	l.setHeader(site, node, "Authorization", "Basic "+token)
	site.Secrets = slices.Concat(site.Secrets, secrets, []string{token})
}

func (l *loader) setHeader(site *policy.Site, node *yaml.Node, name, value string) {
	if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) ||
		strings.EqualFold(name, "Host") {
		l.fail(node, "this header cannot be sent; its name may have only letters, digits and hyphens "+
			"and may not be Host, and its value must be one line")
	}
	if site.Header == nil {
		site.Header = http.Header{}
	}
	site.Header.Set(name, value)
}
