package notify_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/report/notify"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
	"github.com/robotsaudit/robotsaudit/report/view"
)

func sampleReport(t *testing.T) *view.Report {
	t.Helper()
	return view.New(reporttest.Load(t, "mentions"), nil)
}

type posted struct {
	Text        string
	Robotsaudit struct {
		Events []news.Event
		Total  int `json:"total_events"`
	}
}

func sendToWebhook(t *testing.T, handler http.HandlerFunc, missed []news.Event) error {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	channel := policy.Channel{Name: "the webhook", Webhook: server.URL + "/s3cret"}
	return notify.Sender{}.Send(t.Context(), channel, notify.NewDigest(channel, sampleReport(t), missed))
}

func receive(t *testing.T, missed []news.Event) posted {
	t.Helper()
	var message posted
	require.NoError(t, sendToWebhook(t, func(_ http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "application/json", r.Header.Get("Content-Type"))
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&message))
	}, missed))
	return message
}

func TestASitesTextMentionsNobody(t *testing.T) {
	message := receive(t, nil)
	assert.Contains(t, message.Text, "robots.txt audit: 3 new\n• New (error) on https://other.test: robots.txt answers")
	assert.Contains(t, message.Text, "&lt;!channel&gt; @\u200Bhere &amp; &lt;https")
	assert.Equal(t, "robots-server-error", message.Robotsaudit.Events[0].Check)
}

func TestALongBacklogFitsOneMessage(t *testing.T) {
	message := receive(t, slices.Repeat(news.Events(sampleReport(t).Report), 100))
	assert.Less(t, len(message.Text), 4000)
	assert.Regexp(t, `From the run of 2027-01-04(.|\n)*…and \d+ more`, message.Text)
	assert.Equal(t, 303, message.Robotsaudit.Total)
}

func TestAWebhooksErrorsLeaveOutItsURL(t *testing.T) {
	const effect = "the alert could not be sent to the webhook: "
	redirect := func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/", http.StatusFound) }
	assert.EqualError(t, sendToWebhook(t, redirect, nil),
		effect+"it answered 302 Found; check that the webhook still exists")

	hangUp := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	assert.EqualError(t, sendToWebhook(t, hangUp, nil),
		effect+"the server closed the connection before it had answered in full")
}
