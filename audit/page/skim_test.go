package page_test

import (
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/page"
)

func TestSkimAgreesWithParseOnAllThatAffectsIndexing(t *testing.T) {
	pieces := []string{
		"<head>", "</head>", "<body>", "<p>text", "<a href=/a>", "<", "<!--", "-->", "<script>", "</script>",
		"<noscript>", "</noscript>", "<textarea>", "</textarea>", `<p title="<meta`, `">`, "é",
		`<meta name=robots content=noindex>`, `<META NAME="Googlebot" CONTENT="none"/>`,
		"<meta/name=robots content=none>",
		`<meta http-equiv=refresh content="0; url=/b">`, `<link rel=canonical href=/c>`, `<Base href=/d/>`,
		`<input type=text>`, "<title>", "</title>", `<INPUT type="PassWord">`,
	}
	header := http.Header{"Content-Type": {"text/html; charset=utf-8"}}
	random := rand.New(rand.NewPCG(9309, 0))
	for range 5000 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		want := page.Parse(header, strings.NewReader(text.String()))
		got := page.Skim(header, strings.NewReader(text.String()))
		if !want.HasPasswordField {
			got.Links = want.Links
		}
		require.Equal(t, want, got, text.String())
	}
}
