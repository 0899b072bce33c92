// Package report lists the formats of a report, and says where their files go.
// Each subpackage renders one format from a [view.Report], and decides nothing.
package report

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/github"
	"github.com/robotsaudit/robotsaudit/report/junit"
	"github.com/robotsaudit/robotsaudit/report/markdown"
	"github.com/robotsaudit/robotsaudit/report/output"
	"github.com/robotsaudit/robotsaudit/report/view"
	"github.com/robotsaudit/robotsaudit/report/webpage"
	"github.com/robotsaudit/robotsaudit/report/workbook"
)

// Format is one way to write a report.
type Format struct {
	Name      string
	Extension string // empty if it is never a file
	IsText    bool   // it can go to standard output
	Write     func(io.Writer, *view.Report) error
	// Edited reports whether a person has changed an existing file. It is nil for a format that nobody edits.
	Edited func(path string) (bool, error)
}

// The formats.
var (
	Workbook = &Format{Name: "xlsx", Extension: ".xlsx", Write: workbook.Write, Edited: workbook.Edited}
	Page     = &Format{Name: "html", Extension: ".html", Write: webpage.Write}
	JSON     = &Format{Name: "json", Extension: ".json", IsText: true, Write: writeJSON}
	JUnit    = &Format{Name: "junit", Extension: ".xml", IsText: true, Write: junit.Write}
	Markdown = &Format{Name: "markdown", Extension: ".md", IsText: true, Write: markdown.Write}
	// GitHub works only on the standard output of a job.
	GitHub = &Format{Name: "github", IsText: true, Write: github.Write}
)

var (
	// Formats lists every format.
	Formats = []*Format{Workbook, Page, JSON, JUnit, Markdown, GitHub}
	// DefaultFormats are the ones that people read.
	DefaultFormats = []*Format{Workbook, Page}
)

// FormatNames returns the names of all formats.
func FormatNames() []string {
	names := make([]string, len(Formats))
	for i, format := range Formats {
		names[i] = format.Name
	}
	return names
}

// ParseFormats returns the named formats, each once.
func ParseFormats(names []string) ([]*Format, error) {
	known := FormatNames()
	var formats []*Format
	for _, name := range names {
		i := slices.Index(known, strings.ToLower(strings.TrimSpace(name)))
		if i < 0 {
			return nil, fmt.Errorf("%s is not a known format; %s", words.Quote(name), words.Suggest(name, known))
		}
		if !slices.Contains(formats, Formats[i]) {
			formats = append(formats, Formats[i])
		}
	}
	return formats, nil
}

// IsFile reports whether the format can be written in a folder.
func (f *Format) IsFile() bool { return f.Extension != "" }

// Path returns where a report goes in a folder. A filtered run has names of
// its own, so that it never replaces the report on the whole portfolio.
func (f *Format) Path(dir string, partial bool) string {
	if partial {
		return filepath.Join(dir, "report-partial"+f.Extension)
	}
	return filepath.Join(dir, "report"+f.Extension)
}

// Files returns a report's files in a folder.
func Files(v *view.Report, dir string, formats []*Format) []output.File {
	files := make([]output.File, len(formats))
	for i, format := range formats {
		files[i] = output.File{
			Path:   format.Path(dir, v.Partial),
			Write:  func(w io.Writer) error { return format.Write(w, v) },
			Edited: format.Edited,
		}
	}
	return files
}
