// Package workbook writes a report as an Excel workbook for people who have
// never seen a robots.txt, and reads back what they typed into it.
package workbook

import (
	"archive/zip"
	"cmp"
	"io"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// book is a workbook being built. It keeps the first error, and later calls do no harm.
type book struct {
	*excelize.File
	report *audit.Report
	styles styles
	labels []string
	err    error
}

func (b *book) check(err error) { b.err = cmp.Or(b.err, err) }

// Write renders the report.
func Write(w io.Writer, r *audit.Report) error {
	b := &book{File: excelize.NewFile(), report: r, labels: r.LabelNames()}
	defer b.Close()
	b.styles = b.newStyles()
	b.check(b.SetDocProps(&excelize.DocProperties{Title: title(r), Creator: "robotsaudit", Created: r.Started.UTC().Format(time.RFC3339)}))

	open, waived := r.Findings()
	b.summary(open)
	tables := []table{b.findings(open), b.sites(), b.policy(), b.crawlers(), b.changes(), b.waived(waived), b.legend()}
	if len(r.Notes) > 0 {
		tables = append(tables, b.written())
	}
	if b.stream(tables); b.err != nil {
		return b.err
	}

	b.SetZipWriter(func(w io.Writer) excelize.ZipWriter {
		archive := zip.NewWriter(w)
		// The standard compressor would take a third of the whole time.
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, 2) })
		b.check(archive.SetComment(blankSeal(len(r.Notes) > 0)))
		return archive
	})
	content, err := b.WriteToBuffer()
	if b.check(err); b.err != nil {
		return b.err
	}
	_, err = w.Write(seal(content.Bytes()))
	return err
}

func title(r *audit.Report) string {
	return strings.TrimSuffix("robots.txt audit: "+r.Scope, ": ")
}

// setUpPage makes a sheet print so many pages wide and tall; 0 is any number.
func (b *book) setUpPage(sheet, orientation string, wide, tall int) {
	b.check(b.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	b.check(b.SetSheetView(sheet, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	b.check(b.SetPageLayout(sheet, &excelize.PageLayoutOptions{Orientation: &orientation, FitToWidth: &wide, FitToHeight: &tall}))
	b.check(b.SetPageMargins(sheet, &excelize.PageLayoutMarginsOptions{Left: new(0.4), Right: new(0.4), Top: new(0.5), Bottom: new(0.7), Header: new(0.3), Footer: new(0.3)}))
	b.check(b.SetHeaderFooter(sheet, &excelize.HeaderFooterOptions{OddFooter: "&Lrobots.txt audit: &A&RPage &P of &N"}))
}

func cellName(column, row int) string {
	name, _ := excelize.CoordinatesToCellName(column, row) // tables keep within a sheet's bounds
	return name
}

// fit cuts text that is too long for a cell and says so, where Excel would not.
func fit(text string) string {
	const note = " [cut: too long for a cell]"
	if len(text) <= excelize.TotalCellChars || len(utf16.Encode([]rune(text))) <= excelize.TotalCellChars {
		return text
	}
	return words.Clip(text, excelize.TotalCellChars-len(note)-1) + note
}
