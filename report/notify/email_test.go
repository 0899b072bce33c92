package notify_test

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net"
	"net/http/httptest"
	"net/mail"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/notify"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const rightPassword = "right-s3cret"

// inbox is an SMTP session that wants a login. It offers kinds of login that no account can use.
type inbox struct {
	messages chan<- []byte
	conn     *smtp.Conn
	signedIn bool
	hangsUp  bool
}

func (i *inbox) AuthMechanisms() []string { return []string{"NTLM", "CRAM-MD5", sasl.Plain} }
func (i *inbox) Logout() error            { return nil }

// Reset comes after each message too.
func (i *inbox) Reset() {
	if i.hangsUp {
		_ = i.conn.Conn().Close()
	}
}

func (i *inbox) Rcpt(to string, _ *smtp.RcptOptions) error {
	if strings.HasPrefix(to, "left@") {
		return &smtp.SMTPError{Code: 550, Message: "no such user"}
	}
	i.hangsUp = strings.HasPrefix(to, "hang-up@")
	return nil
}

func (i *inbox) Auth(mechanism string) (sasl.Server, error) {
	if mechanism != sasl.Plain {
		return nil, smtp.ErrAuthFailed
	}
	return sasl.NewPlainServer(func(_, _, password string) error {
		if password != rightPassword {
			return errors.New("wrong password " + password)
		}
		i.signedIn = true
		return nil
	}), nil
}

func (i *inbox) Mail(string, *smtp.MailOptions) error {
	if !i.signedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (i *inbox) Data(r io.Reader) error {
	content, err := io.ReadAll(r)
	i.messages <- content
	return err
}

type mailServer struct {
	port     int
	roots    *x509.CertPool
	messages chan []byte
}

// startMailServer offers one of the policy's ways to secure mail.
func startMailServer(t *testing.T, security string) *mailServer {
	t.Helper()
	// httptest has a certificate for 127.0.0.1.
	https := httptest.NewTLSServer(nil)
	https.Close()
	tlsConfig := &tls.Config{Certificates: https.TLS.Certificates}
	s := &mailServer{roots: x509.NewCertPool(), messages: make(chan []byte, 10)}
	s.roots.AddCert(https.Certificate())

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	s.port = listener.Addr().(*net.TCPAddr).Port
	newSession := func(conn *smtp.Conn) (smtp.Session, error) { return &inbox{messages: s.messages, conn: conn}, nil }
	server := smtp.NewServer(smtp.BackendFunc(newSession))
	switch security {
	case policy.StartTLS:
		server.TLSConfig = tlsConfig
	case policy.ImplicitTLS:
		listener = tls.NewListener(listener, tlsConfig)
	default:
		server.AllowInsecureAuth = true
	}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return s
}

func (s *mailServer) channel(security, password string, to ...string) []policy.Channel {
	return []policy.Channel{{
		Labels: result.Labels{"client": {"acme"}},
		Email: &policy.Email{
			To: to, From: "audit@a.test",
			Host: "127.0.0.1", Port: s.port, TLS: security,
			User: "audit", Password: password,
		},
	}}
}

func (s *mailServer) send(t *testing.T, security, password string) error {
	t.Helper()
	_, errs := notify.Sender{
		Roots: s.roots,
	}.Send(
		t.Context(),
		s.channel(security, password, "web@a.test"),
		sampleReport(t),
		nil,
	)
	return errors.Join(errs...)
}

// takeRecipients returns the To line of each message that has come since the last call.
func (s *mailServer) takeRecipients(t *testing.T) []string {
	t.Helper()
	var recipients []string
	for len(s.messages) > 0 {
		message, err := mail.ReadMessage(bytes.NewReader(<-s.messages))
		require.NoError(t, err)
		recipients = append(recipients, message.Header.Get("To"))
	}
	return recipients
}

func attachedWorkbook(t *testing.T, message *mail.Message) *excelize.File {
	t.Helper()
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	require.NoError(t, err)
	parts := multipart.NewReader(message.Body, parameters["boundary"])
	_, err = parts.NextPart() // the text
	require.NoError(t, err)
	attachment, err := parts.NextPart()
	require.NoError(t, err)
	book, err := excelize.OpenReader(base64.NewDecoder(base64.StdEncoding, attachment))
	require.NoError(t, err)
	return book
}

func TestAClientGetsItsOwnNewsAndWorkbook(t *testing.T) {
	for _, security := range []string{policy.StartTLS, policy.ImplicitTLS, policy.NoTLS} {
		t.Run(security, func(t *testing.T) {
			server := startMailServer(t, security)
			require.NoError(t, server.send(t, security, rightPassword))
			message, err := mail.ReadMessage(bytes.NewReader(<-server.messages))
			require.NoError(t, err)
			assert.Equal(t, "robots.txt audit: 1 new", message.Header.Get("Subject"))
			assert.Empty(t, message.Header.Get("Bcc"))

			rows, err := attachedWorkbook(t, message).GetRows("Sites")
			require.NoError(t, err)
			assert.Len(t, rows, 2, "the header, and the client's own site")
		})
	}
}

func TestStartTLSIsRequired(t *testing.T) {
	err := startMailServer(t, policy.NoTLS).send(t, policy.StartTLS, rightPassword)
	assert.ErrorContains(t, err, "STARTTLS")
}

func TestAPasswordThatTheServerQuotesIsHidden(t *testing.T) {
	err := startMailServer(t, policy.StartTLS).send(t, policy.StartTLS, "wrong-s3cret")
	assert.ErrorContains(t, err, "wrong password [secret]")
}

func TestABadAddressStopsNoOtherAndItsAlertGoesToItsSuccessor(t *testing.T) {
	server := startMailServer(t, policy.StartTLS)
	sender := notify.Sender{Roots: server.roots}
	to := func(addresses ...string) []policy.Channel {
		return server.channel(policy.StartTLS, rightPassword, addresses...)
	}
	outbox, errs := sender.Send(t.Context(), to("left@a.test", "web@a.test"), sampleReport(t), nil)
	require.Len(t, errs, 1)
	assert.ErrorContains(t, errs[0], "refuses the address left@a.test, with code 550")
	assert.Equal(t, []string{"<web@a.test>"}, server.takeRecipients(t))

	quiet := view.New(&result.Report{Started: sampleReport(t).Started.Add(time.Hour)}, nil)
	for _, want := range [][]string{{"<new@a.test>"}, nil} {
		outbox, errs = sender.Send(t.Context(), to("new@a.test", "web@a.test"), quiet, outbox)
		assert.Empty(t, errs)
		assert.Equal(t, want, server.takeRecipients(t))
	}
}

func TestAMessageThatWasTakenIsDeliveredThoughTheServerHangsUp(t *testing.T) {
	server := startMailServer(t, policy.NoTLS)
	channels := server.channel(policy.NoTLS, rightPassword, "hang-up@a.test")
	_, errs := notify.Sender{}.Send(t.Context(), channels, sampleReport(t), nil)
	assert.Empty(t, errs)
	assert.Len(t, server.takeRecipients(t), 1)
}
