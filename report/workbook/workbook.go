// Package workbook writes a report as an Excel workbook for people who have
// never seen a robots.txt, and reads back what they typed into it.
package workbook

import (
	"cmp"
	"io"
	"slices"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// book is a workbook that is being built. It keeps the first error, so that
// the layout code need not check each of its many calls.
type book struct {
	*excelize.File
	report *view.Report
	styles styles
	// tableSheets are the sheets that hold a table, by name.
	tableSheets map[string]*tableSheet
	err         error
}

func (b *book) keepErr(err error) { b.err = cmp.Or(b.err, err) }

// Write renders the report.
func Write(w io.Writer, v *view.Report) error {
	b := &book{File: excelize.NewFile(), report: v, tableSheets: map[string]*tableSheet{}}
	defer b.Close()
	b.styles = b.newStyles()
	b.keepErr(b.SetDocProps(&excelize.DocProperties{
		Title:   v.Title(),
		Creator: "robotsaudit",
		Created: v.Started.UTC().Format(time.RFC3339),
	}))
	b.writeSheets()
	if b.err != nil {
		return b.err
	}

	// excelize offers a buffer for the whole file. The archive goes straight to the writer instead.
	sealed := newSealer(w)
	b.SetZipWriter(func(io.Writer) excelize.ZipWriter { return b.newArchive(sealed) })
	_, err := b.WriteToBuffer()
	b.keepErr(err)
	if b.err != nil {
		return b.err
	}
	return sealed.finish()
}

// writeSheets adds them in the order in which a review needs them.
func (b *book) writeSheets() {
	v := b.report
	open, waived, remarks := b.findingRows(v.Open), b.findingRows(v.Waived), b.findingRows(v.Remarks)
	reviewed := slices.Concat(open, waived, remarks)
	evidence := newEvidenceRows(v)
	tables := []table{
		b.todoTable(),
		b.findingsTable(open),
		b.urlsTable(),
		b.separateTable(reviewed),
		b.sitesTable(),
		b.changesTable(),
		b.policyTable(),
		b.crawlersTable(),
		b.aiTable(),
		b.trafficTable(),
		b.evidenceTable(evidence),
		b.exceptionsTable(),
		b.waivedTable(waived),
		b.patchesTable(),
		b.remarksTable(remarks),
		b.legendTable(),
		b.writtenNotesTable(),
	}
	if !v.ForClient {
		tables = append(tables, b.sharedTable(reviewed), b.shownTable(reviewed))
	}
	tables = slices.DeleteFunc(tables, func(t table) bool { return t.isOptional && t.rows == 0 })

	b.writeSummary()
	for _, t := range tables {
		if t.name == policySheet && v.HasCompliance() {
			b.addSheet(complianceSheet)
			b.writeCompliance(evidence)
		}
		b.addTable(t)
	}
}

func (b *book) addSheet(name string) {
	_, err := b.NewSheet(name)
	b.keepErr(err)
}

func (b *book) hasNotes() bool { return len(b.report.Notes) > 0 }

// setUpPage makes a sheet print on so many pages across and down. Zero means any number.
func (b *book) setUpPage(sheet, orientation string, across, down int) {
	b.keepErr(b.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	b.keepErr(b.SetSheetView(sheet, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	b.keepErr(b.SetPageLayout(sheet, &excelize.PageLayoutOptions{
		Orientation: &orientation,
		FitToWidth:  &across,
		FitToHeight: &down,
	}))
	b.keepErr(b.SetPageMargins(sheet, &excelize.PageLayoutMarginsOptions{
		Left: new(0.4), Right: new(0.4), Top: new(0.5), Bottom: new(0.7), Header: new(0.3), Footer: new(0.3),
	}))
	const footer = "&Lrobots.txt audit: &A&RPage &P of &N" // the sheet's name on the left, the page on the right
	b.keepErr(b.SetHeaderFooter(sheet, &excelize.HeaderFooterOptions{OddFooter: footer}))
}

// cellName returns a name such as B3. Columns and rows are counted from 1.
func cellName(column, row int) string {
	name, _ := excelize.CoordinatesToCellName(column, row) // tables keep within a sheet's bounds
	return name
}

func newCell(value any, style int) excelize.Cell { return excelize.Cell{Value: value, StyleID: style} }

// fitToCell cuts text that is too long for a cell, and says so. Excel would cut it silently.
func fitToCell(text string) string {
	const limit = excelize.TotalCellChars // in UTF-16 code units, which are never more than the bytes
	const note = " [cut: too long for a cell]"
	if len(text) <= limit || len(utf16.Encode([]rune(text))) <= limit {
		return text
	}
	return words.Clip(text, limit-len(note)-1) + note
}
