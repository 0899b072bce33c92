package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"
)

// archive is the zip file that excelize writes a workbook into. It adds each table's rows as their sheet
// passes through. excelize's own stream writer holds up to 32 MB for each sheet, and takes three times as long.
type archive struct {
	*zip.Writer
	tables map[string]*tableSheet // by the path of their sheet
}

func (b *book) newArchive(w io.Writer) excelize.ZipWriter {
	a := &archive{Writer: zip.NewWriter(w), tables: map[string]*tableSheet{}}
	for id, name := range b.GetSheetMap() {
		a.tables[fmt.Sprintf("xl/worksheets/sheet%d.xml", id)] = b.tableSheets[name]
	}
	// docs/speed.md says what this compressor saves over the default one.
	const level = 2
	compressor, _ := flate.NewWriter(nil, level) // it fails only on a bad level
	a.RegisterCompressor(zip.Deflate, func(part io.Writer) (io.WriteCloser, error) {
		compressor.Reset(part) // the parts are written one after the other
		return compressor, nil
	})
	b.keepErr(a.SetComment(blankSeal(b.hasNotes())))
	return a
}

// Create starts a part of the workbook.
func (a *archive) Create(path string) (io.Writer, error) {
	part, err := a.Writer.Create(path)
	if sheet := a.tables[path]; sheet != nil && err == nil {
		return rowInserter{part: part, sheet: sheet}, nil
	}
	return part, err
}

// rowInserter takes the whole XML of a sheet that has no rows, in one write.
type rowInserter struct {
	part  io.Writer
	sheet *tableSheet
}

func (r rowInserter) Write(emptySheet []byte) (int, error) {
	before, after, found := bytes.Cut(emptySheet, []byte("<sheetData></sheetData>"))
	if !found {
		return 0, errors.New("the sheet " + r.sheet.name + " has no place for its rows")
	}
	rows := newRowWriter(r.part, len(r.sheet.columns))
	rows.write(string(before), "<sheetData>")
	r.sheet.writeRows(rows)
	rows.write("</sheetData>", string(after))
	return len(emptySheet), rows.out.Flush()
}
