// Package sheet reads lists of sites and lists of key URLs from the
// spreadsheets and text files that people keep.
package sheet

import (
	"errors"
	"path/filepath"
	"strings"
)

// These limits are well above real use.
const (
	MaxFileSize     = 128 << 20
	MaxUnzippedSize = 512 << 20
	maxRows         = 1_048_576
	maxColumns      = 256
)

// IsList reports whether the path has the extension of a list format.
func IsList(path string) bool {
	switch extension(path) {
	case ".csv", ".tsv", ".txt":
		return true
	}
	return isWorkbook(path)
}

func isWorkbook(path string) bool {
	ext := extension(path)
	return ext == ".xlsx" || ext == ".xlsm"
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// load finds the column in a file's content. If sheet is empty, it searches every visible sheet.
func load(path string, content []byte, sheet string, spec *columnSpec) (*layout, error) {
	if isWorkbook(path) {
		return loadWorkbook(content, sheet, spec)
	}
	if extension(path) == ".zip" {
		return loadZip(content, sheet, spec)
	}
	if sheet != "" {
		return nil, errors.New(`only a workbook has sheets; remove "sheet"`)
	}
	return loadText(content, extension(path) == ".csv", spec)
}
