package config_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// parseWithList reads a config whose folder has the site list list.csv.
func parseWithList(t *testing.T, list, text string) *config.Config {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("list.csv", []byte(list), 0o600))
	return mustParse(t, text)
}

func TestARowWithAnUnknownPolicyIsNotAudited(t *testing.T) {
	cfg := parseWithList(t, "site,policy\na.com,Staging\nb.com,stagign\n", "sites: {from: list.csv}")
	require.Len(t, cfg.Sites, 1)
	assert.Equal(t, "https://a.com", cfg.Sites[0].Name())
	assert.EqualError(t, config.RowProblems(cfg.UnreadRows),
		`list.csv:3: "stagign" is not a known policy; did you mean "staging"?`)
}

func TestAnUnreadRowKeepsItsOwnLabels(t *testing.T) {
	// Three values leave the list's label with spare capacity, which the rows must not share.
	const text = "sites: {from: list.csv, labels: {client: [x, y, z]}}"
	cfg := parseWithList(t, "site,client\na.com,Acme\n,Bolt\nc.com,Cog\n", text)
	require.Len(t, cfg.UnreadRows, 1)
	assert.Equal(t, result.Labels{"client": {"x", "y", "z", "Bolt"}}, cfg.UnreadRows[0].Labels)
}

func TestASecondColumnOfSites(t *testing.T) {
	const list = "Website,Shop,Client\na.com,,Acme\nb.com,shop.b.com,Bolt\n,c.com,Cog\nd.com,,Dee\n,,Eve\n"
	for text, want := range map[string]struct {
		sites, hints int
		unread       []int
	}{
		"{from: list.csv}":                  {sites: 3, hints: 1, unread: []int{4, 6}},
		"{from: list.csv, column: Website}": {sites: 3, unread: []int{4, 6}},
		"{from: list.csv, column: Shop}":    {sites: 2, unread: []int{6}},

		"[{from: list.csv}, {from: list.csv, column: Shop}]":                  {sites: 5, unread: []int{6}},
		"[{from: list.csv, column: website}, {from: list.csv, column: Shop}]": {sites: 5, unread: []int{6}},
	} {
		cfg := parseWithList(t, list, "sites: "+text)
		var unread []int
		for _, row := range cfg.UnreadRows {
			unread = append(unread, row.Line)
		}
		assert.Len(t, cfg.Sites, want.sites, text)
		assert.Len(t, cfg.Hints, want.hints, text)
		assert.Equal(t, want.unread, unread, text)
	}
}

func TestARobotsFileColumnIsRelativeToItsList(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("lists/a", 0o700))
	require.NoError(t, os.WriteFile("lists/a/robots.txt", []byte("Disallow: /a"), 0o600))
	list := "site,client,Robots_File\na.com,Acme,a\\robots.txt\nb.com,Acme,\nc.com,Smith, Jones,a/robots.txt\n"
	require.NoError(t, os.WriteFile("lists/sites.csv", []byte(list), 0o600))

	cfg := mustParse(t, "sites: {from: lists/sites.csv}")
	require.Len(t, cfg.Sites, 2, "the live c.com must not be audited in its file's place")
	assert.Equal(t, "lists/a/robots.txt", cfg.Sites[0].LocalFile.Name)
	assert.Equal(t, "Disallow: /a", cfg.Sites[0].LocalFile.Text)
	assert.Equal(t, result.Labels{"client": {"Acme"}}, cfg.Sites[0].Labels)
	assert.Nil(t, cfg.Sites[1].LocalFile)

	require.NoError(t, os.Remove("lists/a/robots.txt"))
	_, err := config.Parse("c.yaml", []byte("sites: {from: lists/sites.csv}"))
	assert.ErrorContains(t, err, "robots.txt cannot be read")
}

func TestMistakesInAFileOfKeyURLs(t *testing.T) {
	t.Chdir(t.TempDir())
	list := "From,To\n" + strings.Repeat("https://b.com/,https://a.com/x\n", 10) + "https://b.com/,x\n"
	require.NoError(t, os.WriteFile("u.csv", []byte(list), 0o600))
	for expectation, want := range map[string]string{
		"{indexable: {from: u.csv}}":                          `c.yaml:2:21: the URLs in u.csv cannot be read: row 12`,
		"{allowed: {from: u.csv, column: Typo}}":              `it has no column headed "typo"`,
		"{allowed: {from: u.csv, column: From, sample: 5}}":   `"sample"`,
		"{indexable: {from: u.csv, column: From, sample: 0}}": "not a whole number from 1 to 100,000",
		"{indexable: {from: u.csv, column: From}, except: /}": "covers no URL",
		"{sitemap: valid, sample: 5}":                         `"sitemap: valid" is not sampled`,
	} {
		_, err := config.Parse("c.yaml", []byte("sites: a.com\nexpect: "+expectation))
		assert.ErrorContains(t, err, want)
	}
}
