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

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/report/workbook"
)

const (
	maxEmailText = 200_000
	// Base64 makes this 19 MB, which fits the common limits of 20 and 25.
	maxAttachment = 14_000_000
)

func sendEmail(ctx context.Context, email *config.Email, digest Digest, options fetch.Options) error {
	message, err := compose(email, digest)
	if err != nil {
		return err
	}
	settings := []mail.Option{
		mail.WithPort(email.Port), mail.WithTimeout(timeout),
		mail.WithTLSConfig(&tls.Config{ServerName: email.Host, RootCAs: options.Roots, MinVersion: tls.VersionTLS12}),
	}
	login := mail.SMTPAuthAutoDiscover
	switch email.TLS {
	case config.ImplicitTLS:
		settings = append(settings, mail.WithSSL())
	case config.NoTLS:
		settings, login = append(settings, mail.WithTLSPolicy(mail.NoTLS)), mail.SMTPAuthPlain
	}
	if email.User != "" {
		settings = append(settings, mail.WithSMTPAuth(login), mail.WithUsername(email.User), mail.WithPassword(email.Password))
	}
	client, err := mail.NewClient(email.Host, settings...)
	if err == nil {
		err = client.DialAndSendWithContext(ctx, message)
	}
	_, network := errors.AsType[net.Error](err)
	_, certificate := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case err == nil:
		return nil
	case network || certificate:
		return errors.New(fetch.Explain(err, timeout))
	case email.Password != "":
		// A server may quote what it was sent.
		plain := base64.StdEncoding.EncodeToString([]byte("\x00" + email.User + "\x00" + email.Password))
		hide := strings.NewReplacer(email.Password, "[secret]", plain, "[secret]", base64.StdEncoding.EncodeToString([]byte(email.Password)), "[secret]")
		err = errors.New(hide.Replace(err.Error()))
	}
	return fmt.Errorf("%w; check the server, port and login", err)
}

func compose(email *config.Email, digest Digest) (*mail.Msg, error) {
	var book bytes.Buffer
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := errors.Join(message.From(email.From), message.To(email.To...), workbook.Write(&book, digest.Report)); err != nil {
		return nil, err
	}
	text := digest.text(maxEmailText, func(line string) string { return line })
	if book.Len() > maxAttachment {
		text += "\nThe workbook is too large to attach; it is in the reports folder.\n"
	} else {
		message.AttachReadSeeker("report.xlsx", bytes.NewReader(book.Bytes()), mail.WithFileContentType("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"))
	}
	message.Subject(digest.subject())
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	message.SetBodyString(mail.TypeTextPlain, text)
	return message, nil
}
