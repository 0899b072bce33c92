package config

import (
	"cmp"
	"crypto/x509"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"
	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

var fetchKeys = []string{"timeout", "retries", "concurrency", "per_address", "user_agent", "ca_file"}

func (l *loader) readFetch(node *yaml.Node) {
	f := l.fields(node, "fetch", fetchKeys)
	defaults := fetch.Defaults()
	l.config.Fetch = fetch.Options{
		Retries:     l.number(f.get("retries"), defaults.Retries, 0, 10),
		Concurrency: l.number(f.get("concurrency"), defaults.Concurrency, 1, 10_000),
		PerAddress:  l.number(f.get("per_address"), defaults.PerAddress, 1, 10_000),
		Timeout:     l.timeout(f.get("timeout"), defaults.Timeout),
		UserAgent:   l.userAgent(f.get("user_agent"), defaults.UserAgent),
		Roots:       l.roots(f.get("ca_file")),
	}
}

func (l *loader) timeout(node *yaml.Node, fallback time.Duration) time.Duration {
	text := l.text(node)
	if text == "" {
		return fallback
	}
	timeout, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if err != nil || timeout <= 0 || timeout > 10*time.Minute {
		l.fail(node, "%s is not a time of up to 10m with its unit; write 10s, 500ms or 1m", words.Quote(text))
	}
	return timeout
}

func (l *loader) userAgent(node *yaml.Node, fallback string) string {
	text := l.text(node)
	if !httpguts.ValidHeaderFieldValue(text) {
		l.fail(node, "%s cannot be sent as a User-Agent; remove its control characters", words.Quote(text))
	}
	return cmp.Or(text, fallback)
}

// roots returns the system's certificates and those of ca_file, or nil if there is no such file.
func (l *loader) roots(node *yaml.Node) *x509.CertPool {
	name := l.verbatim(node)
	if name == "" {
		return nil
	}
	certificates, err := files.Read(l.path(name), MaxSize)
	if err != nil {
		l.fail(node, "the certificates in %s cannot be read: %s", name, err)
		return nil
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool() // this machine has no roots of its own
	}
	added := roots.AppendCertsFromPEM(certificates)
	if !added {
		l.fail(node, "%s holds no certificate; give a PEM file, which starts with -----BEGIN CERTIFICATE-----", name)
	}
	return roots
}
