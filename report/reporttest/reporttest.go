// Package reporttest gives tests of the formats their reports, without running an audit.
package reporttest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// Load returns the report in testdata/reports/NAME.json. Each call gives a new copy, which the test may change.
func Load(tb testing.TB, name string) *result.Report {
	tb.Helper()
	return Read(tb, Testdata("reports", name+".json"))
}

// Read decodes a report.json.
func Read(tb testing.TB, path string) *result.Report {
	tb.Helper()
	content, err := os.ReadFile(path)
	require.NoError(tb, err)
	var report result.Report
	require.NoError(tb, json.Unmarshal(content, &report))
	return &report
}

// Testdata returns a path in the project's testdata folder.
func Testdata(elements ...string) string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(thisFile), "..", "..", "testdata", filepath.Join(elements...))
}
