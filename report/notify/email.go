package notify

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/wneessen/go-mail"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/workbook"
)

const (
	maxEmailText = 200_000
	// Base64 makes this 19 MB, which fits the common limits of 20 and 25 MB.
	maxAttachment = 14_000_000

	workbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)

var errAddressRefused = errors.New("the mail server refuses the address")

func (s Sender) sendEmail(ctx context.Context, email *policy.Email, d digest, to []policy.Recipient) error {
	addresses := make([]string, len(to))
	for i, recipient := range to {
		addresses[i] = recipient.Address
	}
	message, err := compose(email.From, addresses, d)
	if err != nil {
		return err
	}
	client, err := mail.NewClient(email.Host, s.mailOptions(email)...)
	if err != nil {
		return explainMailError(err, email, addresses)
	}
	err = client.DialAndSendWithContext(ctx, message)
	// Once the server has taken the message, a failure to say goodbye must not make the next run send it again.
	if err != nil && !message.IsDelivered() {
		return explainMailError(err, email, addresses)
	}
	return nil
}

// logins are in the order to try. Many servers offer CRAM-MD5 or NTLM although no account can use
// them. The first two show the password to the server, and are used only over TLS or on this machine.
var logins = []mail.SMTPAuthType{
	mail.SMTPAuthPlain,
	mail.SMTPAuthLogin,
	mail.SMTPAuthSCRAMSHA256,
	mail.SMTPAuthSCRAMSHA1,
	mail.SMTPAuthCramMD5,
}

func (s Sender) mailOptions(email *policy.Email) []mail.Option {
	options := []mail.Option{
		mail.WithPort(email.Port),
		mail.WithTimeout(timeout),
		mail.WithTLSConfig(s.tlsConfig(email.Host)),
	}
	switch email.TLS {
	case policy.ImplicitTLS:
		options = append(options, mail.WithSSL())
	case policy.NoTLS:
		options = append(options, mail.WithTLSPolicy(mail.NoTLS))
	}
	if email.User == "" {
		return options
	}
	return append(options,
		mail.WithOpportunisticSMTPAuth(logins...), mail.WithUsername(email.User), mail.WithPassword(email.Password))
}

func explainMailError(err error, email *policy.Email, addresses []string) error {
	_, isNetwork := errors.AsType[net.Error](err)
	_, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	if isNetwork || isCertificate {
		return web.Explain(err, timeout)
	}
	if refusal, ok := errors.AsType[*mail.SendError](err); ok && refusal.Reason == mail.ErrSMTPRcptTo {
		return fmt.Errorf("%w %s, with code %d; correct or remove it, and check that the server relays to it",
			errAddressRefused, words.List(addresses), refusal.ErrorCode())
	}
	return errors.New(redactPassword(err.Error(), email) + "; check the server, port and login")
}

// redactPassword hides each form in which the password was sent, because a server may quote it.
func redactPassword(text string, email *policy.Email) string {
	if email.Password == "" {
		return text
	}
	const hidden = "[secret]"
	authPlain := base64.StdEncoding.EncodeToString([]byte("\x00" + email.User + "\x00" + email.Password))
	authLogin := base64.StdEncoding.EncodeToString([]byte(email.Password))
	return strings.NewReplacer(email.Password, hidden, authPlain, hidden, authLogin, hidden).Replace(text)
}

func compose(from string, to []string, d digest) (*mail.Msg, error) {
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := message.From(from); err != nil {
		return nil, err
	}
	if err := message.To(to...); err != nil {
		return nil, err
	}
	message.Subject(d.subject())
	message.SetGenHeader("Auto-Submitted", "auto-generated")

	var attachment bytes.Buffer
	if err := workbook.Write(&attachment, d.report); err != nil {
		return nil, err
	}
	body := d.text(maxEmailText, "", d.ending(), func(line string) string { return line })
	if attachment.Len() > maxAttachment {
		body += "\nThe workbook is too large to attach; it is in the reports folder.\n"
	} else {
		content := bytes.NewReader(attachment.Bytes())
		message.AttachReadSeeker("report.xlsx", content, mail.WithFileContentType(workbookType))
	}
	message.SetBodyString(mail.TypeTextPlain, body)
	return message, nil
}
