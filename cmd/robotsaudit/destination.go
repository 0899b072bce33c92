package main

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/report"
)

// toStdout is the value of --out that means standard output.
const toStdout = "-"

// destination is where the reports of a job go.
type destination struct {
	dir    string // empty for no files
	files  []*report.Format
	stdout *report.Format // nil for the command's own text
}

// destination reads --out and --format.
func (f *jobFlags) destination() (destination, error) {
	formats, err := report.ParseFormats(f.formatNames)
	if err != nil {
		return destination{}, fmt.Errorf("--format %w", err)
	}
	if f.outDir == "" || f.outDir == toStdout {
		return f.withoutFolder(formats)
	}
	if len(formats) == 0 {
		formats = report.DefaultFormats
	}

	var d destination
	for _, format := range formats {
		if format.IsFile() {
			d.dir = f.outDir
			d.files = append(d.files, format)
		} else {
			d.stdout = format
		}
	}
	return d, nil
}

func (f *jobFlags) withoutFolder(formats []*report.Format) (destination, error) {
	if len(formats) == 0 {
		return destination{}, nil
	}
	if len(formats) > 1 || !formats[0].IsText {
		names := strings.Join(f.formatNames, ",")
		return destination{}, fmt.Errorf("--format %s cannot go to standard output; add --out FOLDER", names)
	}
	return destination{stdout: formats[0]}, nil
}
