package policy

import "github.com/robotsaudit/robotsaudit/audit/result"

// Channel is somewhere to send alerts: a webhook or an e-mail.
type Channel struct {
	// Key identifies the channel from run to run. It holds no secret.
	Key string
	// Name is for messages. It holds no secret either.
	Name string
	// Labels, if set, limit the alerts to the sites that have them.
	Labels  result.Labels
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
	StartTLS    = "starttls" // required, never optional
	ImplicitTLS = "implicit"
	NoTLS       = "none" // only for a relay on this machine
)
