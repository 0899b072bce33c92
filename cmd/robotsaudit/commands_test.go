package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	at "github.com/robotsaudit/robotsaudit/audit/audittest"
)

const closed = "User-agent: *\nDisallow: /private\n"

func TestCommands(t *testing.T) {
	begin(t, at.Web{"example.com/robots.txt": at.OK(closed), "example.org/*": at.Answer(403, "")}, map[string]string{
		"a.txt": closed, "b.txt": "# the same\n" + closed + "Disallow: /private/x*\n", "c.txt": "User-agent: *\nCrawl-delay: 5\nDisallow: /shop\x1b\nDisallow: /shop/\n",
		"urls.csv": "Top pages,Clicks\nhttps://old.example/shop/a,3\n/about,1\n", "page.html": "<html>Mine</html>",
		"robotsaudit.yaml": "sites: [{site: example.com, labels: {client: Acme}}, example.org]\npolicies: {spare: {blocked: /x}}\n",
	})
	for _, c := range []struct {
		line string
		code int
		says string
	}{
		{"test a.txt /private/私 https://example.com/", 1, "blocked\tGooglebot\t/private/私\tline 2: Disallow: /private\nallowed\tGooglebot\thttps://example.com/\tno rule matches in the group at line 1\n"},
		{"test example.com - --agent AdsBot-Google --json <<< \uFEFF/private\r\n\r\n", 0, `[{"agent":"AdsBot-Google","url":"/private","allowed":true,"line":0}` + "\n]"},
		{"test example.com https://example.org/a", 0, "https://example.org has a robots.txt of its own"},
		{"test example.org /a", 3, "answers 403 Forbidden, so its rules are unknown"},
		{"test a.txt private", 2, `"private" is not a URL`},
		{"test a.txt", 2, "there is no URL to test"},
		{"test robots.txt /a", 2, "the robots file robots.txt cannot be read: no such file"},
		{"diff example.com b.txt", 0, "No difference"},
		{"diff a.txt c.txt --text", 1, `Googlebot, Bingbot and other crawlers lost /shop/ (line 4): "Disallow: /shop/" now applies.
Googlebot, Bingbot and other crawlers gained /private (was line 2): "Disallow: /private" no longer applies.
"Crawl-delay: 5" was added for * (line 2).`},
		{"diff a.txt c.txt --text", 1, `+Disallow: /shop\x1B`},
		{"diff a.txt c.txt --json --urls urls.csv", 1, `{"changes":[{"agents":["*"],"url":"/shop/a","now":"blocked","line":4,`},
		{"check a.txt", 0, "\nGO\n"},
		{"check a.txt --fail-on warning", 1, "\nNO-GO\n"},
		{"check - --allowed /private <<< " + closed, 1, "(standard input):2: Googlebot and Bingbot cannot fetch /private"},
		{"check c.txt --urls urls.csv", 1, "allowed: URLs in urls.csv, 1 of 2"},
		{`check a.txt --allowed "/*" --blocked /private --except /private`, 0, "GO"},
		{"check a.txt --policy launch --fail-on never", 0, "This needs a server to ask"},
		{"check example.org", 3, "NO-GO (not everything could be checked)"},
		{"check example.com --format junit", 0, `<testsuites name="robotsaudit" tests="2" failures="0"`},
		{"check a.txt --format xlsx", 2, "add --out FOLDER"},
		{"check a.txt --bloked /a", 2, `did you mean "--blocked"?`},
		{"check a.txt --agent GPTBot", 2, "qualify --blocked"},
		{"fix example.com --blocked /tmp", 0, closed + "Disallow: /tmp\n"},
		{"fix blog.example.com --blocked /tmp --sitemap /map.xml", 0, "User-agent: *\nDisallow: /tmp\n\nSitemap: https://blog.example.com/map.xml\n"},
		{"fix a.txt --blocked /tmp --diff", 0, "@@ -1,2 +1,3 @@\n User-agent: *\n Disallow: /private\n+Disallow: /tmp\n"},
		{"fix - --allowed / <<< User-agent: *\nDisallow: /\n", 0, "remove that line from the original file instead"},
		{"fix - --sitemap absent <<< Sitemap: /a\r\n" + closed + "Sitemap: /b", 0, closed},
		{"fix a.txt --policy staging", 1, "No robots.txt can make this hold"},
		{"fix a.txt --blocked /a --allowed /a/b", 2, "contradicts itself"},
		{"fix example.com --write", 2, "--write needs a local file"},
		{"fix page.html --write", 2, "is a web page or a template"},
		{"fix page.html --blocked /a", 0, "<html>Mine</html>\n\nUser-agent: *\nDisallow: /a\nNot settled by this file: html-body"},
		{"fix a.txt --config robotsaudit.yaml", 0, "robots.txt names no sitemap"},
		{"validate", 0, "      2 sites  sitemap: present\n        0 sites  blocked: /x\n"},
		{"validate", 0, `robotsaudit.yaml:2:12: no site has the policy "spare"`},
		{"validate other.yaml", 2, "robotsaudit init"},
		{"history example.com", 2, "there is no history"},
		{"run --label client=Acne", 2, `did you mean "client=Acme"?`},
		{"run --split-by clients", 2, `did you mean "client"?`},
		{"run --out a.txt", 2, "the folder a.txt cannot be made"},
		{"run --notes a.txt", 2, "not an .xlsx workbook"},
		{"run --site example.com", 0, "report-partial.xlsx"},
		{"run --split-by client", 3, "https://example.org is in no client's report"},
		{"history example.com --show 1", 0, closed},
		{"history exmaple.com", 2, `did you mean "example.com"?`},
		{"init", 2, "already exists"},
		{"init --config new.yaml a..b", 2, "is not a site"},
		{"explain sogou web spider", 0, "Sogou search"},
		{"--version", 0, "robotsaudit version"},
		{"completion bash", 0, "bash completion"},
		{"__complete check --policy l", 0, "launch"},
		{"chek", 2, "Did you mean this?"},
	} {
		expect(t, c.line, c.code, c.says)
	}
	assert.Equal(t, "<html>Mine</html>", get(t, "page.html"))
}

func TestInitRunsAsItIs(t *testing.T) {
	begin(t, at.Web{}, map[string]string{"my list.csv": "Site\nexample.org\nTBD\n", "audit/.keep": ""})
	expect(t, `init example.com "my list.csv" --config audit/sites.yaml`, 0)
	expect(t, "validate audit/sites.yaml", 3, "lists 2 sites", `list.csv:3: "TBD" is not a site`)
	expect(t, "run audit/sites.yaml", 3, "2 sites: 2 have warnings", "row 3")
	for _, name := range []string{"reports/report.xlsx", "reports/report.html", "sites.history.db", schemaName} {
		assert.FileExists(t, filepath.Join("audit", name))
	}
}

func TestDemo(t *testing.T) {
	begin(t, nil, nil)
	o := expect(t, "demo --format json", 0, "14 sites: 4 fail, 1 could not be checked, 2 have warnings and 7 pass.", "lost /products/ (line 5)", "Resolved")
	assert.NotContains(t, o.stdout+get(t, "reports/report.json"), audit.CandidateMark)
}

func TestTheCommandsInTheDocsRun(t *testing.T) {
	newServer := strings.TrimPrefix(internet.URL(), "https://")
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	for _, example := range []string{"cron.yaml", "review.yaml", "launch.yaml"} {
		pages = append(pages, filepath.Join(root, "configs", example))
	}
	ran := 0
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		begin(t, at.Web{"example.com/robots.txt": at.OK(closed), "staging.example.com/*": at.Answer(401, "")}, map[string]string{
			"robotsaudit.yaml": "sites: [{site: example.com, labels: {client: Acme}}, blog.example.com]", "build/robots.txt": "", "Pages.csv": "Top pages\n/a\n",
		})
		require.NoError(t, os.CopyFS("configs", os.DirFS(filepath.Join(root, "configs"))))
		put(t, "configs/launch.yaml", strings.ReplaceAll(get(t, "configs/launch.yaml"), "203.0.113.7", newServer))
		expect(t, "run", 0)
		put(t, "returned.xlsx", get(t, "reports/report.xlsx"))
		for _, match := range regexp.MustCompile(`(?m)^(?:#   )?robotsaudit ((?:run|check|test|diff|fix|history)\b[^#\n]*)`).FindAllStringSubmatch(get(t, page), -1) {
			o := typed(t, strings.ReplaceAll(match[1], "203.0.113.7", newServer))
			assert.NotEqual(t, 2, o.code, "%s: %s\n%s", page, match[1], o.stderr)
			ran++
		}
	}
	assert.Greater(t, ran, 20)
}
