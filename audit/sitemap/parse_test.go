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

func zip(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	fmt.Fprint(w, text)
	w.Close()
	return out.String()
}

const urlset = `<?xml version="1.0" encoding="ISO-8859-1"?><urlset xmlns="urn:s" xmlns:image="urn:i"><url><loc> https://a.test/?a&amp;b </loc><image:loc>https://cdn.test/i</image:loc></url></urlset>`

var documents = map[string]string{
	urlset:                              "",
	zip(urlset):                         "",
	"\uFEFFhttps://a.test/?a&b\r\n\r\n": "",
	"<rss><channel><link>https://a.test/</link><item><link><![CDATA[https://a.test/?a&b]]></link></item></channel></rss>":        "",
	`<feed xmlns="urn:a"><entry><link rel="edit" href="https://a.test/e"/><link href="https://a.test/?a&amp;b"/></entry></feed>`: "",
	" \n":                               "is empty",
	"<urlset></urlset>":                 "lists no URLs",
	"<!doctype html><html>":             "is a web page, not a sitemap",
	"<urlset><url><loc>/a</loc></url>":  `lists "/a", which is not a full URL`,
	"<urlset><url><loc>https://a.test/": "is malformed XML at line 1: unexpected EOF",
	zip(urlset)[:40]:                    "is a damaged gzip file",
}

func TestParse(t *testing.T) {
	for text, problem := range documents {
		var urls []string
		document := sitemap.Parse(strings.NewReader(text), func(url string) { urls = append(urls, url) })
		assert.Equal(t, problem, document.Problem, text)
		if problem == "" {
			assert.Equal(t, []string{"https://a.test/?a&b"}, urls, text)
		} else {
			assert.Empty(t, urls, text)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range documents {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		visits := 0
		document := sitemap.Parse(strings.NewReader(text), func(string) { visits++ })
		require.Equal(t, document.Entries, visits)
		require.True(t, visits > 0 || document.Problem != "")
	})
}
