package notify

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// post keeps the webhook's URL out of its errors, because the URL is a secret.
func (s Sender) post(ctx context.Context, channel policy.Channel, message digest) error {
	webhook, err := url.Parse(channel.Webhook)
	if err != nil {
		return errors.New("its URL is not valid")
	}
	kind := cmp.Or(channel.Kind, kindOf(webhook))
	if kind == policy.Discord {
		// Without this, Discord answers before it has saved the message, and so reports no failure.
		query := webhook.Query()
		query.Set("wait", "true")
		webhook.RawQuery = query.Encode()
	}
	body, err := json.Marshal(payloads[kind](message))
	if err != nil {
		return err
	}

	answer, err := s.postOnce(ctx, webhook, body)
	if err == nil && answer.isWorthRetrying() {
		select {
		case <-time.After(answer.retryAfter):
			answer, err = s.postOnce(ctx, webhook, body)
		case <-ctx.Done():
		}
	}
	if err != nil || web.IsSuccess(answer.status) {
		return err
	}
	return fmt.Errorf(
		"it answered %d %s; %s",
		answer.status,
		http.StatusText(answer.status),
		adviceOn(answer.status, kind),
	)
}

type answer struct {
	status     int
	retryAfter time.Duration
}

// isWorthRetrying reports whether the service asks for a short wait. Several channels may share its limit.
func (a answer) isWorthRetrying() bool {
	return a.status == http.StatusTooManyRequests && a.retryAfter <= 10*time.Second
}

func (s Sender) postOnce(ctx context.Context, webhook *url.URL, body []byte) (answer, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, webhook.String(), bytes.NewReader(body))
	if err != nil {
		return answer{}, errors.New("its URL is not valid")
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", s.UserAgent)

	response, err := s.httpClient().Do(request)
	if err != nil {
		return answer{}, web.Explain(errors.Unwrap(err), timeout) // the outer error names the URL
	}
	defer response.Body.Close()
	seconds, err := strconv.ParseFloat(response.Header.Get("Retry-After"), 64)
	if err != nil {
		seconds = 1
	}
	return answer{status: response.StatusCode, retryAfter: time.Duration(seconds * float64(time.Second))}, nil
}

func adviceOn(status int, kind string) string {
	switch {
	case status == http.StatusNotFound || status == http.StatusGone:
		return "check that the webhook still exists"
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return "check that its URL is complete, and that it may still post"
	case status == http.StatusTooManyRequests:
		return "the service gets too many messages at the moment"
	case status >= http.StatusInternalServerError:
		return "the service has a fault of its own"
	case status >= http.StatusBadRequest:
		return fmt.Sprintf(`the message was made for %s, so set "kind" if this is another service`, kind)
	}
	return "give the URL that it redirects to"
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
