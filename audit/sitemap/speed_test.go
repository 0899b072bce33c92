package sitemap_test

import (
	"strings"
	"testing"

	"github.com/robotsaudit/robotsaudit/audit/sitemap"
)

func BenchmarkParse(b *testing.B) {
	const usual = "<url><loc>https://a.test/products/12345</loc><lastmod>2027-01-01</lastmod>" +
		"<changefreq>daily</changefreq><priority>0.8</priority></url>\n"
	content := opening + strings.Repeat(usual, 50_000) + "</urlset>"
	b.SetBytes(int64(len(content)))
	b.ReportAllocs()
	for b.Loop() {
		sitemap.Parse(strings.NewReader(content), func(sitemap.Entry) {})
	}
}
