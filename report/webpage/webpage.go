// Package webpage writes a report as one HTML file that works offline and makes no
// requests. The overview is rendered here. The script renders the tables from
// embedded data, one screen at a time.
package webpage

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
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
)

// scriptOrder lists the script's files. While a file loads, it may use only the files before it.
var scriptOrder = []string{
	"helpers.js", "data.js", "state.js", "views.js", "query.js", "list.js", "source.js", "patch.js", "site.js",
	"main.js",
}

// pageTemplate is parsed on first use, because most commands write no page.
var pageTemplate = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{
		"number":       words.Number,
		"count":        words.Count,
		"headline":     view.Headline,
		"levelWord":    view.LevelWord,
		"statusWord":   view.StatusWord,
		"countedWhats": func() []string { return view.CountedWhats },
		"topURLs":      view.TopURLs,
		"segments":     segments,
	}
	return template.Must(template.New("page").Funcs(functions).Parse(markup))
})

// The most items that the overview lists.
const (
	maxBlockers = 5
	maxProblems = 6
)

// page is what page.html shows.
type page struct {
	*view.Report
	WorstProblems []view.Problem
	Glossary      []view.Term
	Trend         []trendBar

	SecurityPolicy string
	Style          template.CSS
	Script         template.JS
}

// LastBar is the latest bar of the trend chart.
func (p page) LastBar() trendBar { return p.Trend[len(p.Trend)-1] }

// FirstBlockers are those that the overview lists.
func (p page) FirstBlockers() []result.Finding { return p.Blockers[:min(len(p.Blockers), maxBlockers)] }

// OtherBlockers counts those that only the checklist has.
func (p page) OtherBlockers() int { return len(p.Blockers) - len(p.FirstBlockers()) }

// Write renders the report.
func Write(w io.Writer, v *view.Report) error {
	script, err := joinScript()
	if err != nil {
		return err
	}
	p := page{
		Report:         v,
		WorstProblems:  v.Problems[:min(len(v.Problems), maxProblems)],
		Glossary:       view.Glossary,
		Trend:          trendBars(v.Runs),
		SecurityPolicy: securityPolicy(script),
		// Both are embedded files of our own, so they need no escaping.
		Style:  template.CSS(styleSheet),
		Script: template.JS(script),
	}
	if err := pageTemplate().ExecuteTemplate(w, "top", p); err != nil {
		return err
	}
	// The data can be large, so it is streamed between the two halves.
	if err := writeData(w, v); err != nil {
		return err
	}
	return pageTemplate().ExecuteTemplate(w, "bottom", p)
}

// joinScript returns the page's one inline script.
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

// securityPolicy allows only the page's own style sheet and script.
func securityPolicy(script string) string {
	return strings.Join([]string{
		"default-src 'none'",
		"style-src " + hashSource(styleSheet),
		"script-src " + hashSource(script),
		"img-src data:",
		"base-uri 'none'",
		"form-action 'none'",
	}, "; ")
}

func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
