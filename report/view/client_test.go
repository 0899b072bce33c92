package view_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/report/view"
)

func TestAClientGetsThePatchButNotTheOperatorsCommand(t *testing.T) {
	report := audittest.Run(t, audittest.Web{
		"a.test/robots.txt": audittest.OK("User-agent: *\nDisallow: /x\n"),
		"b.test/robots.txt": audittest.OK("<html>Hello</html>"),
	}, `
expect: {blocked: /a}
sites: [{site: a.test, labels: {client: Acme}}, {site: b.test, labels: {client: Acme}}]`)
	sites := view.SplitBy(report, "client")[0].Sites

	assert.Contains(t, sites[0].Patch, "+Disallow: /a\n")
	require.Contains(t, report.Sites[1].Results[0].Fix, "robotsaudit.yaml")
	assert.NotContains(t, sites[1].Results[0].Fix, "robotsaudit.yaml")
}
