package sitemap_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/sitemap"
)

// Each valid document lists only this URL.
const listedURL = "https://a.test/?a&b"

const (
	urlset = `<?xml version="1.0" encoding="UTF-8"?><urlset xmlns="` + sitemap.Namespace + `" xmlns:image="urn:i">` +
		`<url><loc> https://a.test/?a&amp;b </loc><image:loc>https://cdn.test/i</image:loc></url></urlset>`
	rssFeed = `<rss><channel><link>https://a.test/</link>` +
		`<item><link><![CDATA[https://a.test/?a&b]]></link></item></channel></rss>`
	atomFeed = `<feed xmlns="urn:a"><entry><link rel="edit" href="https://a.test/e"/>` +
		`<link href="https://a.test/?a&amp;b"/></entry></feed>`
)

var documents = []struct {
	name    string
	content string
	problem string
}{
	{name: "XML", content: urlset},
	{name: "gzip", content: gzipped(urlset)},
	{name: "gzip in two parts", content: gzipped(urlset[:50]) + gzipped(urlset[50:])},
	{name: "byte order mark", content: "\uFEFF" + urlset},
	{name: "comment after", content: urlset + "\n<!-- cached -->\n"},
	{name: "text", content: "\uFEFFhttps://a.test/?a&b\r\n\r\n"},
	{name: "RSS", content: rssFeed},
	{name: "Atom", content: atomFeed},
	{name: "blank", content: " \n", problem: "is empty"},
	{name: "no entries", content: "<urlset></urlset>", problem: "lists no URLs"},
	{name: "HTML", content: "<!doctype html><html>", problem: "is a web page, not a sitemap"},
	{name: "cut gzip", content: gzipped(urlset)[:40], problem: "is a damaged gzip file"},
	{
		name:    "cut XML",
		content: "<urlset><url><loc>https://a.test/",
		problem: "is malformed XML at line 1: unexpected EOF",
	},
	{
		name:    "relative URL",
		content: "<urlset><url><loc>/a</loc></url>",
		problem: `lists "/a", which is not a full URL`,
	},
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	fmt.Fprint(w, text)
	w.Close()
	return out.String()
}

func parse(content string) (document sitemap.Document, urls []string) {
	document = sitemap.Parse(strings.NewReader(content), func(e sitemap.Entry) { urls = append(urls, e.URL) })
	return document, urls
}

func TestParse(t *testing.T) {
	for _, test := range documents {
		t.Run(test.name, func(t *testing.T) {
			document, urls := parse(test.content)
			assert.Equal(t, test.problem, document.Problem)
			if test.problem == "" {
				assert.Equal(t, []string{listedURL}, urls)
				assert.Empty(t, document.Flaws)
			} else {
				assert.Empty(t, urls)
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range documents {
		f.Add(test.content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		document, urls := parse(content)
		require.Len(t, urls, document.Entries)
		require.True(t, len(urls) > 0 || document.Problem != "")
	})
}
