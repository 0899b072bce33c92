package notify

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

const (
	// Slack splits a message at 4,000 characters, and cuts it at 40,000.
	maxSlackText     = 3900
	maxEvents        = 100
	maxSitesPerEvent = 50
)

// payload is a Slack message, with the facts in a field that Slack ignores.
type payload struct {
	Text        string `json:"text"`
	Markdown    bool   `json:"mrkdwn"`
	UnfurlLinks bool   `json:"unfurl_links"`
	UnfurlMedia bool   `json:"unfurl_media"`
	Facts       facts  `json:"robotsaudit"`
}

type facts struct {
	Schema      int            `json:"schema"`
	Sites       result.Tally   `json:"sites"`
	TotalEvents int            `json:"total_events"`
	Events      []payloadEvent `json:"events"`
}

type payloadEvent struct {
	news.Event
	TotalSites int `json:"total_sites"`
}

// Slack needs the first three escaped. Other chat servers take a bare @channel
// as a mention, which a zero-width space prevents.
var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@\u200B")

func newPayload(digest Digest) payload {
	subject := digest.subject() + "\n"
	message := payload{
		Text:  subject + digest.text(maxSlackText-len(subject), slackEscaper.Replace),
		Facts: facts{Schema: result.Schema, Sites: digest.report.SiteCounts, TotalEvents: len(digest.Events)},
	}
	for _, event := range digest.Events[:min(len(digest.Events), maxEvents)] {
		total := len(event.Sites)
		event.Sites = event.Sites[:min(total, maxSitesPerEvent)]
		message.Facts.Events = append(message.Facts.Events, payloadEvent{Event: event, TotalSites: total})
	}
	return message
}

// post keeps the webhook's URL out of its errors, because the URL is a secret.
func (s Sender) post(ctx context.Context, webhook string, digest Digest) error {
	body, err := json.Marshal(newPayload(digest))
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, webhook, bytes.NewReader(body))
	if err != nil {
		return errors.New("its URL is not valid")
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", s.UserAgent)

	response, err := s.httpClient().Do(request)
	if err != nil {
		return web.Explain(errors.Unwrap(err), timeout) // the outer error names the URL
	}
	defer response.Body.Close()
	status := response.StatusCode
	if !web.IsSuccess(status) {
		return fmt.Errorf("it answered %d %s; check that the webhook still exists", status, http.StatusText(status))
	}
	return nil
}

func (s Sender) httpClient() *http.Client {
	return &http.Client{
		Transport: &http.Transport{
			Proxy:             http.ProxyFromEnvironment,
			DisableKeepAlives: true,
			TLSClientConfig:   s.tlsConfig(""),
		},
		// A redirect would turn the POST into a GET, and look like success.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}
