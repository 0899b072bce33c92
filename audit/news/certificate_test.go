package news_test

import (
	"crypto/x509"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
)

func TestAnExpiredCertificateIsNewsAtOnce(t *testing.T) {
	const staging = "expect: {protected: /}\n"
	d := newDiary(t)
	expire := func(c *x509.Certificate) { c.NotAfter = time.Now().Add(-time.Hour) }
	cfg := audittest.Load(t, audittest.Serving(closed), "sites: a.test\n"+staging, expire)
	events := d.runConfig(cfg)
	if assert.Len(t, events, 1) {
		assert.Equal(t, "certificate", events[0].Check)
	}

	assert.Empty(t, d.run(nil, staging), "an outage does not show that it was renewed")
	behindPassword := audittest.Web{"a.test/*": audittest.Answer(http.StatusUnauthorized, "")}
	events = d.runWeb(behindPassword, "sites: a.test\n"+staging)
	if assert.Len(t, events, 1, "a refusal does") {
		assert.EqualValues(t, "resolved", events[0].Kind)
		assert.Equal(t, "certificate", events[0].Check)
	}
}
