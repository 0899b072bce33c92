package reporttest

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// AllText returns a file's content. For a workbook, that is every part of its zip, hidden or not.
func AllText(tb testing.TB, path string) string {
	tb.Helper()
	content, err := os.ReadFile(path)
	require.NoError(tb, err)
	if !strings.HasSuffix(path, ".xlsx") {
		return string(content)
	}
	return Unzipped(tb, content)
}

// Unzipped returns all the parts of a zip file, one after the other.
func Unzipped(tb testing.TB, content []byte) string {
	tb.Helper()
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	require.NoError(tb, err)
	var text strings.Builder
	for _, file := range archive.File {
		part, err := fs.ReadFile(archive, file.Name)
		require.NoError(tb, err)
		text.Write(part)
	}
	return text.String()
}
