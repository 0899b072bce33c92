package notify_test

import (
	"bytes"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"slices"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit"
	at "github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/fetch/loopback"
	"github.com/robotsaudit/robotsaudit/report/notify"
)

func sample(t *testing.T) *audit.Report {
	t.Helper()
	return at.Run(t, at.Web{"a.test/robots.txt": at.OK("allow <!channel> @here & <https://evil.test|click>\rBcc: x@evil.test"), "other.test/*": at.Answer(500, "")},
		"sites: [{site: a.test, labels: {client: Acme}}, {site: other.test, labels: {client: Other}}]")
}

func TestWebhook(t *testing.T) {
	var got struct {
		Text        string
		Robotsaudit struct {
			Events []audit.Event
			Total  int `json:"total_events"`
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved/s3cret" {
			http.Redirect(w, r, "/", http.StatusFound)
			return
		}
		assert.Equal(t, "application/json", r.Header.Get("Content-Type"))
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&got))
	}))
	defer server.Close()
	r := sample(t)
	send := func(url string, missed []audit.Event) error {
		channel := config.Channel{Name: "the webhook", Webhook: url}
		return notify.Send(t.Context(), channel, notify.For(channel, r, missed), fetch.Defaults())
	}

	require.NoError(t, send(server.URL, nil))
	assert.Contains(t, got.Text, "robots.txt audit: 3 new\n• New (error) on https://other.test: robots.txt answers 500")
	assert.Contains(t, got.Text, "&lt;!channel&gt; @\u200Bhere &amp; &lt;https")
	assert.Equal(t, "robots-server-error", got.Robotsaudit.Events[0].Check)

	require.NoError(t, send(server.URL, slices.Repeat(r.News(), 100)))
	assert.Less(t, len(got.Text), 4000)
	assert.Regexp(t, `From the run of 2027-01-04(.|\n)*…and \d+ more`, got.Text)
	assert.Equal(t, 303, got.Robotsaudit.Total)

	assert.EqualError(t, send(server.URL+"/moved/s3cret", nil), "the alert could not be sent to the webhook: it answered 302 Found; check that the webhook still exists")
	server.Close()
	assert.EqualError(t, send(server.URL+"/s3cret", nil), "the alert could not be sent to the webhook: the server refused the connection")
}

// inbox is an SMTP session that wants a login.
type inbox struct {
	messages chan []byte
	signedIn bool
}

func (i *inbox) AuthMechanisms() []string { return []string{sasl.Plain} }
func (i *inbox) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, _, password string) error {
		if i.signedIn = password == "right-s3cret"; !i.signedIn {
			return errors.New("wrong password " + password)
		}
		return nil
	}), nil
}
func (i *inbox) Mail(string, *smtp.MailOptions) error {
	return map[bool]error{false: smtp.ErrAuthRequired}[i.signedIn]
}
func (i *inbox) Rcpt(string, *smtp.RcptOptions) error { return nil }
func (i *inbox) Reset()                               {}
func (i *inbox) Logout() error                        { return nil }
func (i *inbox) Data(r io.Reader) error {
	content, err := io.ReadAll(r)
	i.messages <- content
	return err
}

func TestEmail(t *testing.T) {
	web, err := loopback.Start(http.NotFoundHandler())
	require.NoError(t, err)
	defer web.Close()
	options, messages, r := fetch.Defaults(), make(chan []byte, 1), sample(t)
	web.Attach(&options)
	send := func(offered, asked, password string) error {
		server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &inbox{messages: messages}, nil }))
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		switch secure := (&tls.Config{Certificates: []tls.Certificate{web.Certificate}}); offered {
		case config.StartTLS:
			server.TLSConfig = secure
		case config.ImplicitTLS:
			listener = tls.NewListener(listener, secure)
		default:
			server.AllowInsecureAuth = true
		}
		go func() { _ = server.Serve(listener) }()
		defer server.Close()
		channel := config.Channel{Labels: config.Labels{"client": {"acme"}}, Email: &config.Email{
			To: []string{"web@a.test"}, From: "audit@a.test", Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port, TLS: asked, User: "audit", Password: password,
		}}
		return notify.Send(t.Context(), channel, notify.For(channel, r, nil), options)
	}

	for _, mode := range []string{config.StartTLS, config.ImplicitTLS, config.NoTLS} {
		require.NoError(t, send(mode, mode, "right-s3cret"), mode)
		message, err := mail.ReadMessage(bytes.NewReader(<-messages))
		require.NoError(t, err)
		assert.Equal(t, "robots.txt audit: 2 new", message.Header.Get("Subject"))
		assert.Empty(t, message.Header.Get("Bcc"))
		_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
		require.NoError(t, err)
		parts := multipart.NewReader(message.Body, parameters["boundary"])
		_, err = parts.NextPart()
		require.NoError(t, err)
		attachment, err := parts.NextPart()
		require.NoError(t, err)
		book, err := excelize.OpenReader(base64.NewDecoder(base64.StdEncoding, attachment))
		require.NoError(t, err)
		sites, err := book.GetRows("Sites")
		require.NoError(t, err)
		require.Len(t, sites, 2, "only the client's own site")
	}
	assert.ErrorContains(t, send(config.NoTLS, config.StartTLS, "right-s3cret"), "STARTTLS")
	err = send(config.StartTLS, config.StartTLS, "wrong-s3cret")
	assert.ErrorContains(t, err, "wrong password [secret]")
}
