package config

import (
	"encoding/base64"
	"net"
	"net/http"
	"strings"

	"golang.org/x/net/http/httpguts"
	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Stdin is the name of a robots file that is read from standard input.
const Stdin = "-"

// maxRobotsFileSize is the largest local robots.txt accepted, in bytes.
const maxRobotsFileSize = 16 << 20

func (l *loader) readCandidate(site *Site, file, connectTo *yaml.Node) {
	if site.RobotsFile = l.verbatim(file); site.RobotsFile != "" {
		var content []byte
		var err error
		if site.RobotsFile == Stdin && l.stdin != nil {
			site.RobotsFile, site.RobotsPath = "(standard input)", "(standard input)"
			content, err = files.ReadAll(l.stdin, maxRobotsFileSize)
		} else {
			site.RobotsPath = l.path(site.RobotsFile)
			content, err = files.Read(site.RobotsPath, maxRobotsFileSize)
		}
		if site.RobotsText = string(content); err != nil {
			l.fail(file, "the robots file %s cannot be read: %s", site.RobotsPath, err)
		}
	}
	if text := l.text(connectTo); text != "" {
		// curl's own form starts with the host and port to replace.
		if parts := strings.SplitN(text, ":", 3); len(parts) == 3 && strings.Count(text, ":") >= 3 && !strings.HasPrefix(text, "[") && net.ParseIP(text) == nil {
			text = strings.TrimSuffix(parts[2], ":")
		}
		if _, _, err := origin.Parse(text); net.ParseIP(text) == nil && (err != nil || strings.ContainsAny(text, "/?#")) {
			l.fail(connectTo, "%s is not an address to connect to; write a host or IP address and perhaps a port, as in 203.0.113.7:8443", words.Quote(text))
		}
		site.ConnectTo = text
	}
}

func (l *loader) readCredentials(site *Site, headers, basicAuth *yaml.Node) {
	set := func(node *yaml.Node, name, value string, secrets []string) {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) || strings.EqualFold(name, "Host") {
			l.fail(node, "this header cannot be sent; its name may have only letters, digits and hyphens and may not be Host, and its value must be one line")
		}
		if site.Header == nil {
			site.Header = http.Header{}
		}
		site.Header.Set(name, value)
		site.Secrets = append(site.Secrets, secrets...)
	}
	for _, e := range l.entries(headers, "headers") {
		value, secrets := l.secret(e.value)
		// The secret may be one part, as in "Bearer TOKEN" or "a=1; session=TOKEN".
		const shortestPart = 8
		for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(" ;=,", r) }) {
			if len(part) >= shortestPart {
				secrets = append(secrets, part)
			}
		}
		set(e.key, e.name, value, secrets)
	}
	if basicAuth != nil {
		fields := l.fields(basicAuth, "basic_auth", []string{"user", "password"})
		l.require(basicAuth, fields, "basic_auth", "user", "password")
		user, _ := l.secret(fields["user"])
		password, secrets := l.secret(fields["password"])
		token := base64.StdEncoding.EncodeToString([]byte(user + ":" + password))
		set(basicAuth, "Authorization", "Basic "+token, append(secrets, token))
	}
}
