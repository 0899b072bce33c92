package news_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
)

// nights runs once for each letter, with x for a night on which the site is down.
// It returns a letter for each night's alert: New, Resolved, Still open, Flapping or its End.
func nights(t *testing.T, down audittest.Web, pattern string) string {
	t.Helper()
	letters := map[string]string{"new flapping": "F", "resolved flapping": "E"}
	d := newDiary(t)
	var told strings.Builder
	for _, night := range pattern {
		sites := serving(closed)
		if night == 'x' {
			sites = down
		}
		events := d.runWeb(sites, "sites: a.test\nexpect: {indexable: /}")
		switch {
		case len(events) == 0:
			told.WriteString(".")
		case letters[headings(events)[0]] != "":
			told.WriteString(letters[headings(events)[0]])
		default:
			told.WriteString(events[0].String()[:1])
		}
		assert.LessOrEqual(t, len(events), 1)
	}
	return told.String()
}

func TestAnUnstableSiteIsNamedOnceAndThenFallsSilent(t *testing.T) {
	unavailable := audittest.Answer(http.StatusServiceUnavailable, "")
	serverError := audittest.Web{"a.test/*": unavailable}
	homeError := audittest.Web{"a.test/robots.txt": audittest.OK(closed), "a.test/": unavailable}
	unreachable := audittest.Web{"b.test/*": unavailable}

	const alternating = ".x.x.x.x.x.........."
	assert.Equal(t, ".NRNRF...........E..", nights(t, serverError, alternating))
	assert.Equal(t, ".NRNRF...........E..", nights(t, homeError, alternating))
	assert.Equal(t, ".....F...........E..", nights(t, unreachable, alternating))

	assert.Equal(t, ".NRNRF.....NSR", nights(t, serverError, ".x.x.xx..xxxx."), "a long outage is still news")
	assert.Equal(t, ".NSSSSR", nights(t, serverError, ".xxxxx."), "one outage is not flapping")
}
