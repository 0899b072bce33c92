package config

import (
	"crypto/x509"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"
	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

var fetchKeys = []string{"timeout", "retries", "concurrency", "per_address", "user_agent", "ca_file"}

func (l *loader) readFetch(node *yaml.Node) {
	fields, options := l.fields(node, "fetch", fetchKeys), &l.config.Fetch
	l.number(fields["retries"], &options.Retries, 0, 10)
	l.number(fields["concurrency"], &options.Concurrency, 1, 10_000)
	l.number(fields["per_address"], &options.PerAddress, 1, 10_000)
	if text := l.text(fields["timeout"]); text != "" {
		var err error
		options.Timeout, err = time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
		if err != nil || options.Timeout <= 0 || options.Timeout > 10*time.Minute {
			l.fail(fields["timeout"], "%s is not a time of up to 10m with its unit; write 10s, 500ms or 1m", words.Quote(text))
		}
	}
	if text := l.text(fields["user_agent"]); text != "" {
		if options.UserAgent = text; !httpguts.ValidHeaderFieldValue(text) {
			l.fail(fields["user_agent"], "%s cannot be sent as a User-Agent; remove its control characters", words.Quote(text))
		}
	}
	if name := l.verbatim(fields["ca_file"]); name != "" {
		certificates, err := files.Read(l.path(name), MaxSize)
		if options.Roots, _ = x509.SystemCertPool(); options.Roots == nil {
			options.Roots = x509.NewCertPool() // a machine with no roots of its own
		}
		if err != nil {
			l.fail(fields["ca_file"], "the certificates in %s cannot be read: %s", name, err)
		} else if !options.Roots.AppendCertsFromPEM(certificates) {
			l.fail(fields["ca_file"], "%s holds no certificate; give a PEM file, which starts with -----BEGIN CERTIFICATE-----", name)
		}
	}
}
