package config

import (
	"fmt"
	"net"
	"net/mail"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Channel is somewhere to send a digest: a webhook or an e-mail.
type Channel struct {
	// Key identifies the channel from run to run, and holds no secret.
	Key     string
	Name    string // for messages; holds no secret either
	Labels  Labels // if set, only sites with these labels are told of
	Webhook string
	Email   *Email
}

// Email is how to send mail.
type Email struct {
	To             []string
	From           string
	Host           string
	Port           int
	TLS            string // StartTLS, ImplicitTLS or NoTLS
	User, Password string
}

// The ways to secure mail.
const (
	StartTLS    = "starttls" // required, never opportunistic
	ImplicitTLS = "implicit"
	NoTLS       = "none" // only for a relay on this machine
)

var (
	channelKeys = []string{"webhook", "email", "label"}
	emailKeys   = []string{"to", "from", "smtp", "tls", "user", "password"}
)

func (l *loader) readChannels(node *yaml.Node) {
	repeats := map[string]int{}
	for _, item := range l.list(node) {
		fields := l.fields(item, "a notification", channelKeys)
		channel := Channel{Labels: l.labels(fields["label"])}
		switch webhook, email := fields["webhook"], fields["email"]; {
		case webhook != nil && email == nil:
			channel.Name, channel.Key = fmt.Sprintf("the webhook on line %d", item.Line), fmt.Sprint("webhook ", variable.FindAllString(webhook.Value, -1))
			if channel.Webhook, _ = l.secret(webhook); channel.Webhook != "" && lint.AbsoluteURL(channel.Webhook) == nil {
				l.fail(webhook, "the webhook is not an http or https URL; check its value, which is not shown because it is a secret")
			}
		case email != nil && webhook == nil:
			channel.Email = l.email(email)
			channel.Name, channel.Key = fmt.Sprintf("the e-mail on line %d", item.Line), fmt.Sprint("email ", channel.Email.To)
		case fields[misspelt] == nil:
			l.fail(item, "a notification needs either \"webhook\" or \"email\"; start each with its own \"- \"")
		}
		channel.Key += fmt.Sprint(" ", channel.Labels)
		repeats[channel.Key]++
		channel.Key += fmt.Sprint(" ", repeats[channel.Key])
		l.config.Channels = append(l.config.Channels, channel)
	}
}

func (l *loader) email(node *yaml.Node) *Email {
	fields := l.fields(node, "email", emailKeys)
	l.require(node, fields, "email", "to", "from", "smtp")
	address := func(node *yaml.Node) string {
		text, _ := l.secret(node)
		if _, err := mail.ParseAddress(text); text != "" && err != nil {
			l.fail(node, "%s is not one e-mail address; write name@example.com, and several as a list", words.Quote(node.Value))
		}
		return text
	}
	email := &Email{From: address(fields["from"]), Port: 587}
	for _, item := range l.list(fields["to"]) {
		email.To = append(email.To, address(item))
	}
	if server, _ := l.secret(fields["smtp"]); server != "" {
		parsed, _, err := origin.Parse(server)
		if err != nil || strings.Contains(server, "/") {
			l.fail(fields["smtp"], "this is not a mail server; write its host and port, as in smtp.example.com:587")
		}
		if email.Host = parsed.Host; parsed.Port != "" {
			email.Port, _ = strconv.Atoi(parsed.Port) // checked by Parse
		}
	}
	switch email.TLS = l.oneOf(fields["tls"], "kind of TLS", []string{StartTLS, ImplicitTLS, NoTLS}); {
	case email.TLS == "" && email.Port == 465:
		email.TLS = ImplicitTLS
	case email.TLS == "":
		email.TLS = StartTLS
	case email.TLS == NoTLS && email.Host != "localhost" && !net.ParseIP(email.Host).IsLoopback():
		l.fail(fields["tls"], "mail may go without TLS only to localhost; use starttls or implicit")
	}
	if fields["user"] != nil || fields["password"] != nil {
		l.require(node, fields, "a login", "user", "password")
	}
	email.User, _ = l.secret(fields["user"])
	email.Password, _ = l.secret(fields["password"])
	return email
}
