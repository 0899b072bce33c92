// Package webpage writes a report as one HTML file that works offline and makes
// no requests. The overview is rendered here; the script renders the tables from
// embedded data, a screenful at a time.
package webpage

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/words"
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
	"helpers.js", "data.js", "state.js", "views.js", "query.js", "list.js", "source.js", "site.js", "main.js",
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

var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"number": words.Number, "count": words.Count, "capital": words.Capital, "lower": strings.ToLower, "segments": segments,
	}).Parse(markup))
})

// view is what page.html shows.
type view struct {
	*audit.Report
	Tally    audit.Tally
	Problems []audit.Problem
	Glossary []audit.Term
	Trend    []trendBar

	Policy string
	Style  template.CSS
	Script template.JS
}

// Write renders the report.
func Write(w io.Writer, r *audit.Report) error {
	script, err := joinScript()
	if err != nil {
		return err
	}
	const mostProblems = 6
	open, _ := r.Findings()
	problems := audit.Problems(open)
	v := view{
		Report: r, Tally: r.Tally(), Problems: problems[:min(len(problems), mostProblems)], Glossary: audit.Glossary, Trend: trendBars(r.Runs),
		Policy: fmt.Sprintf("default-src 'none'; style-src '%s'; script-src '%s'; img-src data:; base-uri 'none'; form-action 'none'", digest(styleSheet), digest(script)),
		Style:  template.CSS(styleSheet), Script: template.JS(script), // both are our own embedded files
	}
	if err := page().ExecuteTemplate(w, "top", v); err != nil {
		return err
	}
	// The data can be large, so it is streamed between the two halves.
	if err := writeData(w, r); err != nil {
		return err
	}
	return page().ExecuteTemplate(w, "bottom", v)
}

func digest(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
