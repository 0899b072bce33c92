package pipeline_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net"
	"net/mail"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/report/reporttest"
)

type letter struct {
	to      []string
	content []byte
}

// mailSession takes any message.
type mailSession struct {
	letters chan<- letter
	to      []string
}

func (s *mailSession) Reset()                               { s.to = nil }
func (s *mailSession) Logout() error                        { return nil }
func (s *mailSession) Mail(string, *smtp.MailOptions) error { return nil }

func (s *mailSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = append(s.to, to)
	return nil
}

func (s *mailSession) Data(r io.Reader) error {
	content, err := io.ReadAll(r)
	s.letters <- letter{to: s.to, content: content}
	return err
}

// startMailServer returns its address, and a function that takes the messages, each by its one recipient.
func startMailServer(t *testing.T) (string, func() map[string]message) {
	t.Helper()
	letters := make(chan letter, 20)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) {
		return &mailSession{letters: letters}, nil
	}))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return listener.Addr().String(), func() map[string]message {
		messages := map[string]message{}
		for len(letters) > 0 {
			l := <-letters
			require.Len(t, l.to, 1)
			require.NotContains(t, messages, l.to[0], "each address gets one message")
			messages[l.to[0]] = decode(t, l.content)
		}
		return messages
	}
}

// message has the headers with the body, and every part of the attached workbook.
type message struct{ text, attachment string }

func decode(t *testing.T, content []byte) message {
	t.Helper()
	parsed, err := mail.ReadMessage(bytes.NewReader(content))
	require.NoError(t, err)
	_, parameters, err := mime.ParseMediaType(parsed.Header.Get("Content-Type"))
	require.NoError(t, err)
	parts := multipart.NewReader(parsed.Body, parameters["boundary"])
	part, err := parts.NextPart()
	require.NoError(t, err)
	body, err := io.ReadAll(part)
	require.NoError(t, err)
	part, err = parts.NextPart()
	require.NoError(t, err)
	workbook, err := io.ReadAll(base64.NewDecoder(base64.StdEncoding, part))
	require.NoError(t, err)
	return message{text: fmt.Sprint(parsed.Header, string(body)), attachment: reporttest.Unzipped(t, workbook)}
}

func TestEachOwnerHearsOfItsOwnSitesOnly(t *testing.T) {
	server, takeMessages := startMailServer(t)
	a := newAgency(t, time.Now())
	a.write("sites.csv", `Site,Department,Contact
law.sites.test,Law,Law web <LAW@u.test>
art.sites.test,Art,art@u.test
shared.sites.test,Art,"law@u.test, mailto:art@u.test"
fine.sites.test,Music,music@u.test
nobody.sites.test,Physics,
typo.sites.test,Physics,ask the dean
`)
	yaml := `
sites: {from: sites.csv, labels: [department]}
expect: {blocked: /private, name: 4.2 Private areas}
waivers: {site: "*", check: robots-missing, reason: Internal reason}
notify:
- {email: {to: {label: contact}, from: audit@u.test, smtp: "` + server + `", tls: none}, remind: 7d}
- webhook: HOOKS/operator
`
	var sites []site
	for name := range strings.FieldsSeq("law art shared fine nobody typo") {
		sites = append(sites, site{host: name + ".sites.test", robotsTxt: openToOneBot})
	}
	sites[3].robotsTxt = healthyFile
	own := map[string][]string{"law@u.test": {"law", "shared"}, "art@u.test": {"art", "shared"}}

	var daysWithMail []int
	for day := range 15 {
		// A nightly job does not start at the same second.
		a.run(a.jobWith(dayOfQuarter(day).Add(-time.Duration(day)*time.Second), yaml, sites))
		if day == 0 {
			assert.Contains(
				t,
				a.alert("operator").Text,
				`nobody.sites.test gets no e-mail, because its "contact" is empty`,
			)
			assert.Contains(t, a.alert("operator").Text, `"ask the dean" in its "contact" is not an address`)
		}
		messages := takeMessages()
		if len(messages) == 0 {
			continue
		}
		daysWithMail = append(daysWithMail, day)
		require.ElementsMatch(t, slices.Collect(maps.Keys(own)), slices.Collect(maps.Keys(messages)))
		for address, m := range messages {
			assert.Contains(t, m.text, "4.2 Private areas")
			assert.Equal(t, day > 0, strings.Contains(m.text, "Still open after"))
			for _, s := range sites {
				isOwn := slices.Contains(own[address], strings.TrimSuffix(s.host, ".sites.test"))
				assert.Equal(t, isOwn, strings.Contains(m.text, s.host), "%s in the text for %s", s.host, address)
				assert.Equal(
					t,
					isOwn,
					strings.Contains(m.attachment, s.host),
					"%s in the workbook for %s",
					s.host,
					address,
				)
			}
			for other := range own {
				assert.Equal(t, other == address, strings.Contains(m.text+m.attachment, other))
			}
		}
	}
	assert.Equal(t, []int{0, 7, 14}, daysWithMail)
}
