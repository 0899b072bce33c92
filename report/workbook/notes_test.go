package workbook

import (
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
)

var mergeTime = time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)

func notesIn(t *testing.T, path string) review.Notes {
	t.Helper()
	workbook, err := ReadNotes(path)
	require.NoError(t, err)
	return review.Merge(nil, nil, mergeTime, workbook)
}

func TestNotesSurviveRearranging(t *testing.T) {
	r := reporttest.Load(t, "formulas")
	id := r.Sites[0].Results[0].ID
	written := review.Notes{
		id:       {Cells: review.Cells{"To fix", "Web team", "Old"}, Updated: 1},
		"closed": {Cells: review.Cells{2: "Kept"}, Updated: 1},
	}
	file, path := render(t, r, written)
	assert.Equal(t, written[id].Cells, notesIn(t, path)[id].Cells)

	// The reviewer edits two cells, reverses the rows and the columns, renames the sheet and adds a title.
	const assignee, notes, width = 4, 5, 21
	rows := rowsOf(t, file, findingsSheet)
	rows[1][assignee] = ""
	rows[1][notes] = "New"
	slices.Reverse(rows[1:])
	_, err := file.NewSheet("Mine")
	require.NoError(t, err)
	require.NoError(t, file.DeleteSheet(findingsSheet))
	require.NoError(t, file.SetCellValue("Mine", "A1", "Monday"))
	for i, row := range rows {
		row = append(row, make([]string, width-len(row))...)
		slices.Reverse(row)
		require.NoError(t, file.SetSheetRow("Mine", cellName(1, i+3), &row))
	}
	require.NoError(t, file.Save())

	merged := notesIn(t, path)
	assert.Equal(t, review.Cells{"To fix", "", "New"}, merged[id].Cells)
	assert.Equal(t, review.Cells{2: "Kept"}, merged["closed"].Cells)
}

func TestASaveInLibreOfficeChangesNoNote(t *testing.T) {
	soffice, err := exec.LookPath("soffice")
	if err != nil || testing.Short() {
		t.Skip("it needs soffice on PATH, and a full run")
	}
	r := reporttest.Load(t, "formulas")
	id := r.Sites[0].Results[0].ID
	note := review.Note{
		Cells:    review.Cells{"To fix", "007", "=Two\nlines, 私 & <b> _x0041_"},
		Updated:  mergeTime.UnixNano(),
		Merged:   []string{"a:b"},
		Subject:  "1e5",
		Accepted: `{"involves":"a\nb"}`,
	}
	_, path := render(t, r, review.Notes{id: note})

	dir := t.TempDir()
	convert := exec.CommandContext(t.Context(), soffice, "-env:UserInstallation=file://"+filepath.ToSlash(dir),
		"--headless", "--convert-to", "xlsx", "--outdir", dir, path)
	printed, err := convert.CombinedOutput()
	require.NoError(t, err, string(printed))

	saved := filepath.Join(dir, "report.xlsx")
	assert.Equal(t, note, notesIn(t, saved)[id])
	edited, err := Edited(saved)
	require.NoError(t, err)
	assert.True(t, edited)
}

func TestReleasedWorkbooksAreRead(t *testing.T) {
	paths, err := filepath.Glob(reporttest.Testdata("stored", "workbook-*.xlsx"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		notes := slices.Collect(maps.Values(notesIn(t, path)))
		require.Len(t, notes, 1)
		assert.Equal(t, review.Cells{"To fix", "Web team", "Second note"}, notes[0].Cells)
	}
}
