package notify_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/notify"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const reportURL = "https://intranet.test/a_b/report.html"

func sampleReport(t *testing.T) *view.Report {
	t.Helper()
	return view.New(reporttest.Load(t, "mentions"), nil)
}

// A service reads a message as strictly as its docs allow, and returns the text that people would see.
type service func(r *http.Request, body []byte) (string, error)

func decodeStrictly(body []byte, message any) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	return decoder.Decode(message)
}

func characters(text string) int { return len(utf16.Encode([]rune(text))) }

var services = map[string]service{
	policy.Slack: func(_ *http.Request, body []byte) (string, error) {
		var m struct{ Text string }
		if json.Unmarshal(body, &m) != nil || m.Text == "" || characters(m.Text) > 4000 {
			return "", errors.New("no text, or too much")
		}
		if regexp.MustCompile(`[<>]|@\w`).MatchString(m.Text) {
			return "", errors.New("a mention or a link")
		}
		return m.Text, nil
	},
	policy.Discord: func(r *http.Request, body []byte) (string, error) {
		var m struct {
			Content  string
			Flags    int
			Mentions struct{ Parse []string } `json:"allowed_mentions"`
		}
		if decodeStrictly(body, &m) != nil || m.Content == "" || characters(m.Content) > 2000 {
			return "", errors.New("no content, or too much")
		}
		if m.Mentions.Parse == nil || len(m.Mentions.Parse) > 0 ||
			regexp.MustCompile(`[^\\]\]\(`).MatchString(m.Content) {
			return "", errors.New("it may ping, or has a masked link")
		}
		if query := r.URL.Query(); query.Get("wait") != "true" || query.Get("thread_id") != "7" {
			return "", errors.New("the query is wrong")
		}
		return m.Content, nil
	},
	policy.GoogleChat: func(_ *http.Request, body []byte) (string, error) {
		var m struct{ Text string }
		if decodeStrictly(body, &m) != nil || len(body) > 32_000 {
			return "", errors.New("an unknown field, or too large")
		}
		if regexp.MustCompile(`<(users/|http)`).MatchString(m.Text) || strings.Count(m.Text, "`") != 6 {
			return "", errors.New("a mention, a link, or a broken code block")
		}
		return m.Text, nil
	},
	policy.Teams: readAdaptiveCard,
}

func readAdaptiveCard(_ *http.Request, body []byte) (string, error) {
	type element struct{ Type, Text, Weight, Spacing string }
	var m struct {
		Type        string
		Attachments []struct {
			ContentType, ContentURL string
			Content                 struct {
				Schema        string `json:"$schema"`
				Type, Version string
				MSTeams       struct{ Width string } // without entities, nobody can be mentioned
				Actions       []struct{ Type, Title, URL string }
				Body          []struct {
					element
					Wrap    bool
					Inlines []element
				}
			}
		}
	}
	if err := decodeStrictly(
		body,
		&m,
	); err != nil || len(body) > 28_000 || m.Type != "message" ||
		len(m.Attachments) != 1 {
		return "", errors.New("not a message with one attachment, or too large")
	}
	card := m.Attachments[0].Content
	if m.Attachments[0].ContentType != "application/vnd.microsoft.card.adaptive" || card.Type != "AdaptiveCard" {
		return "", errors.New("not a card")
	}
	text := card.Body[0].Text + "\n"
	for _, block := range card.Body[1:] {
		if block.Type != "RichTextBlock" || block.Inlines[0].Type != "TextRun" {
			return "", errors.New("text that is read as Markdown")
		}
		text += block.Inlines[0].Text + "\n"
	}
	if strings.Contains(text, "<at>") || strings.Contains(text, "{{") {
		return "", errors.New("a mention or a function")
	}
	for _, action := range card.Actions {
		text += action.URL
	}
	return text, nil
}

// startWebhook returns a channel whose webhook the handler serves.
func startWebhook(t *testing.T, handler http.HandlerFunc) policy.Channel {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return policy.Channel{Key: "hook", Name: "the webhook", Webhook: server.URL + "/s3cret?thread_id=7"}
}

// receive sends to a strict service, and returns what people see there.
func receive(t *testing.T, kind string, labels result.Labels, v *view.Report, missed news.Outbox) string {
	t.Helper()
	var seen string
	channel := startWebhook(t, func(_ http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "application/json", r.Header.Get("Content-Type"))
		body, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		seen, err = services[kind](r, body)
		assert.NoError(t, err, "%s: %s", kind, body)
	})
	channel.Kind = kind
	channel.Labels = labels
	outbox, errs := notify.Sender{ReportURL: reportURL}.Send(t.Context(), []policy.Channel{channel}, v, missed)
	require.Empty(t, errs)
	assert.Empty(t, outbox["hook"].Events)
	return seen
}

const hostile = "<!channel> @everyone <@1> <users/all> <at>All</at> [x](https://evil.test) <https://evil.test|x> " +
	"``` {{DATE(x)}} *_ 😀 "

func TestEachServiceTakesItsMessageAndNobodyIsMentioned(t *testing.T) {
	for kind := range services {
		report := reporttest.Load(t, "mentions")
		open, _ := report.Findings()
		open[0].Message = hostile
		seen := receive(t, kind, nil, view.New(report, nil), nil)
		assert.Contains(t, seen, "robots.txt audit: 2 new", kind)
		assert.Contains(t, seen, "everyone", kind)
		assert.Contains(t, seen, reportURL, kind)
	}
}

func TestOnlyAChannelForAllSitesGetsTheLink(t *testing.T) {
	for kind := range services {
		seen := receive(t, kind, result.Labels{"client": {"acme"}}, sampleReport(t), nil)
		assert.NotContains(t, seen, reportURL, kind)
		assert.NotContains(t, seen, "other.test", kind)
	}
}

func TestTonightsCriticalSiteLeadsALongBacklog(t *testing.T) {
	report := reporttest.Load(t, "mentions")
	open, _ := report.Findings()
	open[0].Critical = true
	var backlog []news.Event
	for i := range 120 {
		backlog = append(backlog, news.Event{
			At:      report.Started.Add(-time.Hour),
			Kind:    news.KindChanged,
			Sites:   []string{fmt.Sprint("https://", i, ".test")},
			Message: strings.Repeat(hostile, 2),
		})
	}
	for kind := range services {
		seen := receive(t, kind, nil, view.New(report, nil), news.Outbox{"hook": {Events: backlog}})
		assert.Regexp(t, "^[^•]*• New \\(critical\\)(.|\n)*From the run of 2027-01-04(.|\n)*…and \\d+ more", seen, kind)
	}
}

func TestASiteWithSeveralOwnersReachesEach(t *testing.T) {
	report := reporttest.Load(t, "mentions")
	site := &report.Sites[0]
	site.SetLabels(result.Labels{"owner": {"SEO", "Platform"}})
	for _, owner := range []string{"seo", "platform"} {
		seen := receive(t, policy.Slack, result.Labels{"owner": {owner}}, view.New(report, nil), nil)
		assert.Contains(t, seen, news.ShortName(site.Site))
	}

	site.SetLabels(result.Labels{"client": {"One", "Two"}})
	assert.Empty(t, receive(t, policy.Slack, result.Labels{"client": {"one"}}, view.New(report, nil), nil))
}

func TestAWebhooksErrorsSayWhatToDoAndLeaveOutItsURL(t *testing.T) {
	tests := map[int]string{
		http.StatusFound:           "it answered 302 Found; give the URL that it redirects to",
		http.StatusBadRequest:      `the message was made for slack, so set "kind" if this is another service`,
		http.StatusNotFound:        "it answered 404 Not Found; check that the webhook still exists",
		http.StatusTooManyRequests: "the service gets too many messages at the moment",
		0:                          "the server closed the connection before it had answered in full",
	}
	for status, want := range tests {
		channel := startWebhook(t, func(w http.ResponseWriter, _ *http.Request) {
			if status == 0 {
				panic(http.ErrAbortHandler)
			}
			w.Header().Set("Location", "/")
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(status)
		})
		outbox, errs := notify.Sender{}.Send(t.Context(), []policy.Channel{channel}, sampleReport(t), nil)
		require.Len(t, errs, 1)
		assert.ErrorContains(t, errs[0], want)
		assert.NotContains(t, errs[0].Error(), "s3cret")
		assert.Len(t, outbox["hook"].Events, 2)
	}
}

func TestAShortRateLimitIsWaitedOut(t *testing.T) {
	posts := 0
	channel := startWebhook(t, func(w http.ResponseWriter, _ *http.Request) {
		posts++
		if posts == 1 {
			w.Header().Set("Retry-After", "0.01")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	})
	_, errs := notify.Sender{}.Send(t.Context(), []policy.Channel{channel}, sampleReport(t), nil)
	assert.Empty(t, errs)
	assert.Equal(t, 2, posts)
}
