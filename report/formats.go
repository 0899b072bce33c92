// Package report turns an audit's result into files. Its subpackages render
// one format each, and decide nothing.
package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/junit"
	"github.com/robotsaudit/robotsaudit/report/markdown"
	"github.com/robotsaudit/robotsaudit/report/webpage"
	"github.com/robotsaudit/robotsaudit/report/workbook"
)

// Format is one way to write a report.
type Format struct {
	Name      string
	Extension string
	IsText    bool // fit for standard output
	Write     func(io.Writer, *audit.Report) error
	// Precious, if set, reports whether an existing file holds a person's work.
	Precious func(path string) (bool, error)
}

// The formats that people read, which are the default.
var (
	Workbook = &Format{Name: "xlsx", Extension: ".xlsx", Write: workbook.Write, Precious: workbook.Edited}
	Page     = &Format{Name: "html", Extension: ".html", Write: webpage.Write}
)

// Formats lists every format.
var Formats = []*Format{
	Workbook,
	Page,
	{Name: "json", Extension: ".json", IsText: true, Write: writeJSON},
	{Name: "junit", Extension: ".xml", IsText: true, Write: junit.Write},
	{Name: "markdown", Extension: ".md", IsText: true, Write: markdown.Write},
}

// Names returns the formats' names.
func Names() []string {
	var names []string
	for _, format := range Formats {
		names = append(names, format.Name)
	}
	return names
}

// Choose returns the named formats, each once.
func Choose(names []string) (formats []*Format, err error) {
	for _, name := range names {
		i := slices.Index(Names(), strings.ToLower(strings.TrimSpace(name)))
		if i < 0 {
			return nil, fmt.Errorf("--format %s is not a known format; %s", words.Quote(name), words.Suggest(name, Names()))
		}
		if !slices.Contains(formats, Formats[i]) {
			formats = append(formats, Formats[i])
		}
	}
	return formats, nil
}

// writeJSON writes a site at a time, one to a line, so that a large report is
// never in memory twice and line tools work on it.
func writeJSON(w io.Writer, r *audit.Report) error {
	head := *r
	head.Sites = []*audit.Site{}
	encoded, err := json.Marshal(&head)
	if err != nil {
		return err
	}
	before, after, _ := bytes.Cut(encoded, []byte(`"sites":[]`))
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%s\"sites\":[\n", before)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i, site := range r.Sites {
		if i > 0 {
			fmt.Fprint(out, ",")
		}
		if err := encoder.Encode(site); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "]%s\n", after)
	return out.Flush()
}
