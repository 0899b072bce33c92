package pipeline_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
)

// healthySites returns sites that each have another client.
func healthySites(count int) []site {
	sites := make([]site, count)
	for i := range sites {
		host := fmt.Sprintf("s%d.sites.test", i)
		sites[i] = site{host: host, robotsTxt: "User-agent: *\nDisallow:\nSitemap: https://" + host + "/map.xml\n"}
	}
	return sites
}

func day(n int) time.Time { return audittest.Now.AddDate(0, 0, n) }

func TestAReportLeavesTheNewsForTheNextRun(t *testing.T) {
	a := newAgency(t, day(999))
	sites := healthySites(2)
	a.run(a.job(day(0), sites))

	sites[0].robotsTxt = "User-agent: *\nDisallow: /\n"
	spotCheck := a.job(day(1), sites)
	spotCheck.LeavesNews = true
	assert.Contains(t, happenings(a.run(spotCheck)), "New allowed s0")
	assert.Empty(t, a.alert("all").Text)

	a.run(a.job(day(2), sites))
	assert.Equal(t, []string{"new allowed s0"}, a.alert("all").items())
	assert.Contains(t, a.alert("all").Text, "Report: https://intranet.test/report.html")
}

func TestAClientHearsWhenItsSitesAreNotChecked(t *testing.T) {
	a := newAgency(t, day(999))
	a.channels = "notify: [{webhook: HOOKS/all}, {webhook: HOOKS/client, label: {client: Client 11}}]"
	sites := healthySites(12)
	a.run(a.job(day(0), sites))

	down := healthySites(12)
	for i := range down {
		down[i].isUnreachable = true
	}
	steps := []struct {
		sites []site
		want  []string
	}{
		{down, []string{"new our-network 0"}},
		{down, nil},
		{sites, []string{"resolved our-network 0"}},
		{sites[:10], []string{"scope 0"}},
	}
	for i, step := range steps {
		a.run(a.job(day(1+i), step.sites))
		assert.Equal(t, step.want, a.alert("all").items())
		assert.Equal(t, step.want, a.alert("client").items())
		assert.NotRegexp(t, `s(\d|10)\.sites|12 sites|intranet`, a.alert("client").Text)
	}
	assert.Contains(t, a.alert("client").Text, "Removed from the audit: s11.sites.test.")
}
