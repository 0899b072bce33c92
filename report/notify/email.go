package notify

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"net"
	"strings"

	"github.com/wneessen/go-mail"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/report/workbook"
)

const (
	maxEmailText = 200_000
	// Base64 makes this 19 MB, which fits the common limits of 20 and 25 MB.
	maxAttachment = 14_000_000

	workbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)

func (s Sender) sendEmail(ctx context.Context, email *policy.Email, digest Digest) error {
	message, err := compose(email, digest)
	if err != nil {
		return err
	}
	client, err := mail.NewClient(email.Host, s.mailOptions(email)...)
	if err != nil {
		return explainMailError(err, email)
	}
	if err := client.DialAndSendWithContext(ctx, message); err != nil {
		return explainMailError(err, email)
	}
	return nil
}

func (s Sender) mailOptions(email *policy.Email) []mail.Option {
	options := []mail.Option{
		mail.WithPort(email.Port),
		mail.WithTimeout(timeout),
		mail.WithTLSConfig(s.tlsConfig(email.Host)),
	}
	auth := mail.SMTPAuthAutoDiscover
	switch email.TLS {
	case policy.ImplicitTLS:
		options = append(options, mail.WithSSL())
	case policy.NoTLS:
		options = append(options, mail.WithTLSPolicy(mail.NoTLS))
		auth = mail.SMTPAuthPlain
	}
	if email.User == "" {
		return options
	}
	return append(options, mail.WithSMTPAuth(auth), mail.WithUsername(email.User), mail.WithPassword(email.Password))
}

func explainMailError(err error, email *policy.Email) error {
	_, isNetwork := errors.AsType[net.Error](err)
	_, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	if isNetwork || isCertificate {
		return web.Explain(err, timeout)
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

func compose(email *policy.Email, digest Digest) (*mail.Msg, error) {
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := message.From(email.From); err != nil {
		return nil, err
	}
	if err := message.To(email.To...); err != nil {
		return nil, err
	}
	message.Subject(digest.subject())
	message.SetGenHeader("Auto-Submitted", "auto-generated")

	var attachment bytes.Buffer
	if err := workbook.Write(&attachment, digest.report); err != nil {
		return nil, err
	}
	body := digest.text(maxEmailText, func(line string) string { return line })
	if attachment.Len() > maxAttachment {
		body += "\nThe workbook is too large to attach; it is in the reports folder.\n"
	} else {
		content := bytes.NewReader(attachment.Bytes())
		message.AttachReadSeeker("report.xlsx", content, mail.WithFileContentType(workbookType))
	}
	message.SetBodyString(mail.TypeTextPlain, body)
	return message, nil
}
