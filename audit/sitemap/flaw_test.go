package sitemap_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/encoding/unicode"

	"github.com/robotsaudit/robotsaudit/audit/sitemap"
)

const (
	opening = `<urlset xmlns="` + sitemap.Namespace + `">`
	entry   = "<url><loc>https://a.test/</loc></url>"
	sound   = opening + entry + "</urlset>"
)

// with returns a sound sitemap that has more entries.
func with(entries string) string { return opening + entry + entries + "</urlset>" }

func withField(field string) string {
	return with("<url><loc>https://a.test/b</loc>" + field + "</url>")
}

func declaring(encoding string) string { return `<?xml version="1.0" encoding="` + encoding + `"?>` }

func utf16(order unicode.Endianness, mark unicode.BOMPolicy) string {
	text, _ := unicode.UTF16(order, mark).NewEncoder().String(sound)
	return text
}

func kindsOf(content string) (kinds []sitemap.Kind) {
	document, _ := parse(content)
	for _, flaw := range document.Flaws {
		kinds = append(kinds, flaw.Kind)
	}
	return kinds
}

func TestEachFlawHasItsKind(t *testing.T) {
	for kind, contents := range map[sitemap.Kind][]string{
		sitemap.WrongNamespace: {
			"<urlset>" + entry + "</urlset>",
			strings.Replace(sound, "http:", "https:", 1),
			strings.Replace(sound, "0.9", "0.9/", 1),
			with(`<url xmlns=""><loc>https://a.test/b</loc></url>`),
		},
		sitemap.UndeclaredPrefix: {
			withField(`<xhtml:link href="https://a.test/de"/>`),
			strings.Replace(sound, "<urlset", `<urlset xsi:schemaLocation="x"`, 1),
		},
		sitemap.NotUTF8: {
			utf16(unicode.LittleEndian, unicode.UseBOM),
			utf16(unicode.BigEndian, unicode.IgnoreBOM),
			gzipped(utf16(unicode.LittleEndian, unicode.IgnoreBOM)),
			with("<url><loc>https://a.test/caf\xE9</loc></url>"),
			declaring("ISO-8859-1") + with("<url><loc>https://a.test/café</loc></url>"),
			"https://a.test/caf\xE9",
		},
		sitemap.FalseEncoding:    {declaring("utf-16") + sound, declaring("UTF-32") + sound},
		sitemap.NeedlessEncoding: {declaring("ISO-8859-1") + sound},
		sitemap.NoLocation:       {with("<url/>"), with("<url><loc> </loc></url>"), with("https://a.test/b")},
		sitemap.MisplacedTag: {
			withField("<loc>https://a.test/c</loc>"),
			with("<sitemap><loc>https://a.test/b</loc></sitemap>"),
			with("<URL><LOC>https://a.test/b</LOC></URL>"),
		},
		sitemap.UnknownTag: {withField("<title>B</title>")},
		sitemap.InvalidURL: {with("<url><loc>https://a.test/a b</loc></url>")},
		sitemap.Malformed: {
			sound + sound,
			sound + entry,
			"<!-- x -->" + declaring("UTF-8") + sound,
			declaring("UTF-8") + "Notice: x" + sound,
			declaring("UTF-8"),
		},
		sitemap.WebPage:      {"<!DOCTYPE html><html lang=en>"},
		sitemap.BadHint:      {withField("<priority>0,8</priority>"), withField("<changefreq>often</changefreq>")},
		sitemap.LeadingSpace: {"\n" + declaring("UTF-8") + sound},
		sitemap.AfterXML:     {sound + "0", sound + "<script>a && b</script>", sound + "\x00"},
		sitemap.AfterGzip:    {gzipped(sound) + "\n", gzipped("https://a.test/") + "<!-- from the cache -->"},
		sitemap.TooDeep:      {with(`<a xmlns="urn:a">` + strings.Repeat("<a>", 70))},
	} {
		for _, content := range contents {
			assert.Equal(t, []sitemap.Kind{kind}, kindsOf(content), "%q", content)
		}
	}
}

func TestLastmodIsAW3CDate(t *testing.T) {
	for date, isValid := range map[string]bool{
		"2026":                          true,
		"2026-03":                       true,
		" 2026-03-04\n":                 true,
		"2026-03-04T09:15Z":             true,
		"2026-03-04T09:15:00.123+01:00": true,
		"":                              false,
		"2026-02-30":                    false,
		"04/03/2026":                    false,
		"1772615700":                    false,
		"2026-03-04 09:15:00":           false,
		"2026-03-04T09:15:00":           false,
		"2026-03-04T09:15:00+0100":      false,
	} {
		assert.Equal(t, isValid, kindsOf(withField("<lastmod>"+date+"</lastmod>")) == nil, date)
	}
}

func TestBinaryContentIsNotQuoted(t *testing.T) {
	for content, problem := range map[string]string{
		utf16(unicode.LittleEndian, unicode.UseBOM): "is written in UTF-16, but sitemaps must be UTF-8",
		"PK\x03\x04\x14\x00":                        "is not a sitemap: it is neither UTF-8 text nor gzip",
	} {
		document, _ := parse(content)
		assert.Equal(t, problem, document.Problem)
	}
}
