package config

import (
	"cmp"
	"fmt"
	"net"
	"net/mail"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

var (
	channelKeys = []string{"webhook", "email", "label", "level", "kind", "remind"}
	emailKeys   = []string{"to", "from", "smtp", "tls", "user", "password"}
)

func (l *loader) readChannels(node *yaml.Node) {
	occurrences := map[string]int{}
	for _, item := range l.list(node) {
		channel := l.channel(item)
		// The history keeps undelivered alerts under the key, so its form must never change.
		key := fmt.Sprint(channel.Key, " ", channel.Labels)
		occurrences[key]++
		channel.Key = fmt.Sprint(key, " ", occurrences[key])
		l.config.Channels = append(l.config.Channels, channel)
	}
}

func (l *loader) channel(node *yaml.Node) policy.Channel {
	f := l.fields(node, "a notification", channelKeys)
	channel := policy.Channel{
		Labels: l.usedLabels(f.get("label")),
		Level:  l.channelLevel(f.get("level")),
		Remind: l.interval(f.get("remind")),
	}
	kinds := []string{policy.Slack, policy.Teams, policy.Discord, policy.GoogleChat}
	channel.Kind = l.oneOf(f.get("kind"), "kind of webhook", kinds)
	if f.has("kind") && f.has("email") {
		l.fail(f.get("kind"), `only a webhook has a "kind"; remove it`)
	}
	switch {
	case f.has("webhook") && !f.has("email"):
		channel.Webhook = l.webhook(f.get("webhook"))
		channel.Name = fmt.Sprintf("the webhook on line %d", node.Line)
		// The URL is a secret, so the key has only the names of its variables.
		channel.Key = fmt.Sprint("webhook ", variable.FindAllString(f.get("webhook").Value, -1))
	case f.has("email") && !f.has("webhook"):
		channel.Email = l.email(f.get("email"))
		channel.Name = fmt.Sprintf("the e-mail on line %d", node.Line)
		channel.Key = fmt.Sprint("email ", channel.Email.To)
	case !f.hasBadKey:
		l.fail(node, `a notification needs either "webhook" or "email"; start each with its own "- "`)
	}
	return channel
}

// channelLevel returns zero if there is none.
func (l *loader) channelLevel(node *yaml.Node) result.Level {
	var level result.Level
	name := l.oneOf(node, "level", []string{"critical", "error", "warning"})
	_ = level.UnmarshalText([]byte(name)) // the name is valid, or empty
	return level
}

// interval returns zero if there is none.
func (l *loader) interval(node *yaml.Node) time.Duration {
	text := l.text(node)
	if text == "" {
		return 0
	}
	length, ok := parseLength(text)
	if !ok {
		length, _ = time.ParseDuration(text) // it is zero after an error
	}
	if length <= 0 {
		l.fail(node, "%s is not a length of time; write days as in 7d, or hours as in 12h", words.Quote(text))
	}
	return length
}

func (l *loader) webhook(node *yaml.Node) string {
	url, _ := l.secret(node)
	if url != "" && origin.AbsoluteURL(url) == nil {
		l.fail(
			node,
			"the webhook is not an http or https URL; check its value, which is not shown because it is a secret",
		)
	}
	return url
}

func (l *loader) email(node *yaml.Node) *policy.Email {
	f := l.fields(node, "email", emailKeys)
	l.require(f, "email", "to", "from", "smtp")
	email := &policy.Email{From: l.mailAddress(f.get("from"))}
	l.readRecipients(email, f.get("to"))
	email.Host, email.Port = l.mailServer(f.get("smtp"))
	email.TLS = l.mailTLS(f.get("tls"), email.Host, email.Port)
	if f.has("user") || f.has("password") {
		l.require(f, "a login", "user", "password")
	}
	email.User, _ = l.secret(f.get("user"))
	email.Password, _ = l.secret(f.get("password"))
	return email
}

func (l *loader) readRecipients(email *policy.Email, node *yaml.Node) {
	if node != nil && node.Kind == yaml.MappingNode {
		f := l.fields(node, `"to"`, []string{"label"})
		l.require(f, `"to"`, "label")
		email.ToLabel = l.neededLabel(f.get("label"))
		return
	}
	for _, item := range l.list(node) {
		email.To = append(email.To, l.mailAddress(item))
	}
}

func (l *loader) mailAddress(node *yaml.Node) string {
	address, _ := l.secret(node)
	if _, err := mail.ParseAddress(address); address != "" && err != nil {
		l.fail(
			node,
			"%s is not one e-mail address; write name@example.com, and several as a list",
			words.Quote(node.Value),
		)
	}
	return address
}

// The usual ports for sending mail.
const (
	submissionPort  = 587
	implicitTLSPort = 465
)

func (l *loader) mailServer(node *yaml.Node) (host string, port int) {
	text, _ := l.secret(node)
	if text == "" {
		return "", submissionPort
	}
	server, _, err := origin.Parse(text)
	if err != nil || strings.Contains(text, "/") {
		l.fail(node, "this is not a mail server; write its host and port, as in smtp.example.com:587")
	}
	port, _ = strconv.Atoi(server.Port) // 0 if there is none
	return server.Host, cmp.Or(port, submissionPort)
}

func (l *loader) mailTLS(node *yaml.Node, host string, port int) string {
	mode := l.oneOf(node, "kind of TLS", []string{policy.StartTLS, policy.ImplicitTLS, policy.NoTLS})
	isLocal := host == "localhost" || net.ParseIP(host).IsLoopback()
	switch {
	case mode == "" && port == implicitTLSPort:
		return policy.ImplicitTLS
	case mode == "":
		return policy.StartTLS
	case mode == policy.NoTLS && !isLocal:
		l.fail(node, "mail may go without TLS only to localhost; use starttls or implicit")
	}
	return mode
}

func (l *loader) hintAtUnusedChannels() {
	for _, channel := range l.config.Channels {
		receives := func(site *policy.Site) bool { return site.Labels.Match(channel.Labels) }
		if !slices.ContainsFunc(l.config.Sites, receives) {
			message := "no site has the label of " + channel.Name + ", so it is never used; check its spelling"
			l.hint(Problem{File: l.file, Message: message})
		}
		l.hintAtSharedSite(channel)
		l.hintAtListedOwners(channel)
	}
}

// hintAtListedOwners names a site whose owner looks like a list with commas. One name can have a comma too.
func (l *loader) hintAtListedOwners(channel policy.Channel) {
	if channel.Labels[result.OwnerLabel] == nil {
		return
	}
	isWanted := func(owner string) bool { return channel.Labels.Has(result.OwnerLabel, strings.TrimSpace(owner)) }
	for _, site := range l.config.Sites {
		owners := site.Labels[result.OwnerLabel]
		text := strings.Join(owners, ",")
		if !slices.ContainsFunc(owners, isWanted) && slices.ContainsFunc(strings.Split(text, ","), isWanted) {
			message := fmt.Sprintf(
				"%s is told nothing of %s, because %s is read as one owner; put semicolons between owners",
				channel.Name,
				site.Name(),
				words.Quote(site.Labels.Text(result.OwnerLabel)),
			)
			l.hint(Problem{File: l.file, Message: message})
			return
		}
	}
}

// hintAtSharedSite names a site that a client's channel is not told of, because another client has it too.
func (l *loader) hintAtSharedSite(channel policy.Channel) {
	if channel.Labels[result.ClientLabel] == nil {
		return
	}
	for _, site := range l.config.Sites {
		clients := site.Labels[result.ClientLabel]
		isOther := func(client string) bool { return !channel.Labels.Has(result.ClientLabel, client) }
		if site.Labels.Match(channel.Labels) && slices.ContainsFunc(clients, isOther) {
			message := fmt.Sprintf("%s is told nothing of %s, because that has the clients %s; give it one client",
				channel.Name, site.Name(), words.List(clients))
			l.hint(Problem{File: l.file, Message: message})
			return
		}
	}
}
