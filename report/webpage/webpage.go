// Package webpage writes a report as one HTML file that works offline and makes no
// requests. The script renders each view from embedded data, so that a count
// and the rows that it opens come from the same query.
package webpage

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	styleSheet string
	//go:embed script/*.js
	scriptFiles embed.FS
	//go:embed script/loader.js
	loader string
)

// scriptOrder lists the files of the script that the loader starts.
// While a file loads, it may use only the files before it.
var scriptOrder = []string{
	"helpers.js", "data.js", "state.js", "rows.js", "cells.js", "filters.js", "ai.js", "views.js", "query.js",
	"controls.js", "list.js", "chart.js", "overview.js", "compliance.js", "source.js", "patch.js",
	"site.js", "main.js",
}

// pageTemplate is parsed on first use, because most commands write no page.
var pageTemplate = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{
		"number":         words.Number,
		"count":          words.Count,
		"headline":       view.Headline,
		"levelWord":      view.LevelWord,
		"skippedText":    view.SkippedText,
		"provenanceText": view.ProvenanceText,
	}
	return template.Must(template.New("page").Funcs(functions).Parse(markup))
})

// page is what page.html shows.
type page struct {
	*view.Report
	// WorstProblems are for a reader without JavaScript.
	WorstProblems []view.Problem
	FirstDemands  []string
	OtherDemands  int
	DefaultChecks string
	LeftOut       string
	LogoAddress   template.URL

	SecurityPolicy string
	Style          template.CSS
	Loader         template.JS
}

// logoAddress is safe, because the format is one of a few words and the rest is Base64.
func logoAddress(logo *result.Logo) template.URL {
	if logo == nil || !slices.Contains([]string{"png", "jpeg", "gif"}, logo.Format) {
		return ""
	}
	return template.URL("data:image/" + logo.Format + ";base64," + base64.StdEncoding.EncodeToString(logo.Content))
}

// Write renders the report.
func Write(w io.Writer, whole *view.Report) error {
	v := whole.WorstSites(maxSites, maxResults)
	script, err := joinScript()
	if err != nil {
		return err
	}
	const maxProblems, maxDemands = 20, 40
	demands := v.Demands()
	p := page{
		Report:         v,
		WorstProblems:  v.Problems[:min(len(v.Problems), maxProblems)],
		FirstDemands:   demands[:min(len(demands), maxDemands)],
		OtherDemands:   max(0, len(demands)-maxDemands),
		DefaultChecks:  view.DefaultChecksText,
		LeftOut:        leftOutText(whole, v),
		LogoAddress:    logoAddress(v.Logo),
		SecurityPolicy: securityPolicy(script),
		// Both are embedded files of our own, so they need no escaping.
		Style:  template.CSS(styleSheet),
		Loader: template.JS(loader),
	}
	if err := pageTemplate().ExecuteTemplate(w, "top", p); err != nil {
		return err
	}
	// The template would escape these, so they stand between its halves.
	if err := writeDataElements(w, v); err != nil {
		return err
	}
	if _, err := io.WriteString(w, `<script type="text/plain" id="program">`+script+"</script>"); err != nil {
		return err
	}
	return pageTemplate().ExecuteTemplate(w, "bottom", p)
}

// joinScript returns the script that the loader starts.
func joinScript() (string, error) {
	var script strings.Builder
	for _, name := range scriptOrder {
		source, err := scriptFiles.ReadFile("script/" + name)
		if err != nil {
			return "", err
		}
		script.Write(source)
	}
	return script.String(), nil
}

// securityPolicy allows only the page's own style sheet and scripts.
func securityPolicy(script string) string {
	return strings.Join([]string{
		"default-src 'none'",
		"style-src " + hashSource(styleSheet),
		"script-src " + hashSource(loader) + " " + hashSource(script),
		"img-src data:",
		"base-uri 'none'",
		"form-action 'none'",
	}, "; ")
}

func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
