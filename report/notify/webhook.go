package notify

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
)

const (
	// Slack splits a message at 4,000 characters, and cuts it at 40,000.
	maxSlackText = 3900
	maxEvents    = 100
	maxSites     = 50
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
	Schema      int         `json:"schema"`
	Sites       audit.Tally `json:"sites"`
	TotalEvents int         `json:"total_events"`
	Events      []event     `json:"events"`
}

type event struct {
	audit.Event
	TotalSites int `json:"total_sites"`
}

// Slack needs the first three escaped. Other chat servers take a bare @channel
// as a mention, which a zero-width space prevents.
var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@\u200B")

func post(ctx context.Context, address string, digest Digest, options fetch.Options) error {
	subject := digest.subject() + "\n"
	message := payload{
		Text:  subject + digest.text(maxSlackText-len(subject), slackEscaper.Replace),
		Facts: facts{Schema: audit.Schema, Sites: digest.Report.Tally(), TotalEvents: len(digest.Events)},
	}
	for _, e := range digest.Events[:min(len(digest.Events), maxEvents)] {
		total := len(e.Sites)
		e.Sites = e.Sites[:min(total, maxSites)]
		message.Facts.Events = append(message.Facts.Events, event{e, total})
	}
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return errors.New("its URL is not valid")
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", options.UserAgent)
	client := http.Client{
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: options.Roots, MinVersion: tls.VersionTLS12}},
		// A redirect would turn the POST into a GET, and look like success.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return errors.New(fetch.Explain(errors.Unwrap(err), timeout)) // the wrapper names the URL
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("it answered %d %s; check that the webhook still exists", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return nil
}
