package policy

import (
	"cmp"
	"fmt"
	"net/mail"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Channel is somewhere to send alerts: a webhook or an e-mail.
type Channel struct {
	// Key identifies the channel from run to run. It holds no secret.
	Key string
	// Name is for messages. It holds no secret either.
	Name string
	// Labels, if set, limit the alerts to the sites that have them.
	Labels result.Labels
	// Level is the lowest level that it is told. Zero means a warning.
	Level result.Level
	// Remind is how often it is told again of all that is still open. Zero means never.
	Remind  time.Duration
	Webhook string
	// Kind is the service behind the webhook. If it is empty, the webhook's host decides.
	Kind  string
	Email *Email
}

// The kinds of webhook.
const (
	Slack      = "slack"
	Teams      = "teams"
	Discord    = "discord"
	GoogleChat = "google-chat"
)

// Recipient is a webhook, or one address of an e-mail.
type Recipient struct {
	// Key identifies it from run to run. The history keeps undelivered alerts under it.
	Key     string
	Address string // empty for a webhook
}

// Recipients returns those that each get the channel's alerts, or miss them, on their own.
func (c Channel) Recipients() []Recipient {
	if c.Email == nil {
		return []Recipient{{Key: c.Key}}
	}
	recipients := make([]Recipient, len(c.Email.To))
	for i, address := range c.Email.To {
		key := fmt.Sprintf("email to %s by %s %s %s", address, c.Email.Host, c.Audience(), c.Level)
		recipients[i] = Recipient{Key: key, Address: address}
	}
	return recipients
}

// LowestLevel is the lowest level that the channel is sent.
func (c Channel) LowestLevel() result.Level { return cmp.Or(c.Level, result.LevelWarning) }

// Audience is the same for channels that may see the same sites. The history stores it, so its form must not change.
func (c Channel) Audience() string { return fmt.Sprint(c.Labels) }

// Email is how to send mail.
type Email struct {
	To []string
	// ToLabel is set if To is one of the addresses that sites have in this label.
	ToLabel        string
	From           string
	Host           string
	Port           int
	TLS            string // StartTLS, ImplicitTLS or NoTLS
	User, Password string
}

// Mailing is an e-mail to each site's own addresses.
type Mailing struct {
	Label string        // that has the addresses
	Sites result.Labels // nil for all
}

// IsAddress reports whether the text is one plain e-mail address, with a dot in its domain.
func IsAddress(text string) bool {
	parsed, err := mail.ParseAddress(text)
	_, domain, _ := strings.CutLast(text, "@")
	return err == nil && parsed.Address == text && strings.Contains(domain, ".")
}

// The ways to secure mail.
const (
	StartTLS    = "starttls" // required, never optional
	ImplicitTLS = "implicit"
	NoTLS       = "none" // only for a relay on this machine
)
