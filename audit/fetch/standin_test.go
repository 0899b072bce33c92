package fetch_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

func TestAStandInIsNotReadFollowedOrAskedAgain(t *testing.T) {
	for name, handler := range map[string]http.HandlerFunc{
		"parking page":     audittest.OK("<title>This domain is for sale</title>"),
		"as an error":      audittest.Answer(503, "<title>This domain has expired</title>"),
		"parking redirect": audittest.Redirect("http://dan.com/buy-domain/a.test"),
		"firewall":         audittest.Answer(302, "", "Location: /check", "SG-Captcha: challenge"),
	} {
		network := &fakeNetwork{
			names:   map[string]string{"a.test": "192.0.2.1", "dan.com": "192.0.2.2"},
			handler: handler,
		}
		options := network.options()
		options.Retries = 2
		target := site("a.test")
		session, err := fetch.NewClient(options).Open(t.Context(), target)
		require.NoError(t, err)
		response := session.Get(t.Context(), web.Request{
			URL:          target.Origin.URL("/"),
			MaxRedirects: 5,
			Read:         func(*web.Response, io.Reader) bool { return assert.Fail(t, "it was read", name) },
		})
		session.Close()
		assert.True(t, response.IsStandIn(), name)
		assert.Len(t, network.dialled, 1, name)
	}
}
