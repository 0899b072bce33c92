// Package notify sends one digest of a run's news to a webhook or by e-mail.
package notify

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

const timeout = 30 * time.Second

// Sender delivers digests.
type Sender struct {
	UserAgent string
	Roots     *x509.CertPool // nil means the system's
}

// Send delivers the digest to the channel. Its error holds no secret.
func (s Sender) Send(ctx context.Context, channel policy.Channel, digest Digest) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var err error
	if channel.Email != nil {
		err = s.sendEmail(ctx, channel.Email, digest)
	} else {
		err = s.post(ctx, channel.Webhook, digest)
	}
	if err != nil {
		return fmt.Errorf("the alert could not be sent to %s: %s", channel.Name, words.Visible(err.Error()))
	}
	return nil
}

func (s Sender) tlsConfig(serverName string) *tls.Config {
	return &tls.Config{ServerName: serverName, RootCAs: s.Roots, MinVersion: tls.VersionTLS12}
}
