package workbook

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
)

// The cells of the group's row, in the Findings sheet of a launch.
const (
	groupAssignee = "E3"
	groupNotes    = "F3"
)

func TestAGroupIsOneRowAndItsURLsHaveASheet(t *testing.T) {
	file, _ := render(t, reporttest.Launch(1000), nil)
	assert.Len(t, rowsOf(t, file, findingsSheet), 1+3)

	urls := rowsOf(t, file, "Failing URLs")
	require.Len(t, urls, 1+7+1000)
	assert.Equal(t, []string{"URL", "Status", "Final URL", "Via", "Reason", "Value", "Unit"}, urls[0][2:9])
	assert.Equal(t, []string{"/old/7", "404", "https://a.test/new/7", "", "not found", "7", "clicks"}, urls[1][2:9])
}

func TestAFailingURLHasItsOwnLevel(t *testing.T) {
	report := reporttest.Launch(2)
	for _, r := range report.Sites[0].Results {
		if r.Check == "indexable" && len(r.URLs) > 1 {
			r.URLs[1].Level = result.LevelWarning
		}
	}
	file, _ := render(t, report, nil)
	urls := rowsOf(t, file, "Failing URLs")
	assert.Equal(t, []string{"Error", "Warning"}, []string{urls[1][0], urls[2][0]})
}

func TestANoteOnAGroupStaysWhenItsFirstMemberIsFixed(t *testing.T) {
	file, path := render(t, reporttest.Launch(3), nil)
	require.NoError(t, file.SetCellValue(findingsSheet, groupNotes, "Asked the shop team"))
	require.NoError(t, file.Save())

	next, _ := render(t, reporttest.Launch(2), notesIn(t, path))
	assert.Equal(t, []string{"f2", "Asked the shop team"}, cellsOf(t, next, findingsSheet, 2, "ID", "Notes"))
	assert.NotContains(t, next.GetSheetList(), separateSheet)
}

// Earlier releases gave each member a row, so each may have a note of its own.
func TestEveryMembersNoteIsShownAndKept(t *testing.T) {
	written := review.Notes{
		"f1": {Cells: review.Cells{"Accepted", "", "Its own"}, Updated: 1},
		"f2": {Cells: review.Cells{"To fix", "", "Usual"}, Updated: 1},
		"f3": {Cells: review.Cells{"To fix", "", "Usual"}, Updated: 1},
	}
	file, path := render(t, reporttest.Launch(4), written)
	row := cellsOf(t, file, findingsSheet, 2, "ID", "Review", "Notes", "Notes on its other URLs")
	assert.Equal(t, []string{"f3", "To fix", "Usual"}, row[:3])
	assert.True(t, strings.HasPrefix(row[3], "/products/1: Accepted; Its own\n"), row[3])
	assert.Equal(t, []string{"f1", "Accepted", "", "Its own"}, rowsOf(t, file, separateSheet)[1][2:])

	require.NoError(t, file.Save())
	assert.NotContains(t, notesIn(t, path), "f4", "a save without an edit changes nothing")

	require.NoError(t, file.SetCellValue(findingsSheet, groupAssignee, "Web team"))
	require.NoError(t, file.SetCellValue(separateSheet, "E2", "Legal"))
	require.NoError(t, file.Save())
	merged := notesIn(t, path)
	assert.Equal(t, review.Cells{"Accepted", "Legal", "Its own"}, merged["f1"].Cells)
	for _, id := range []string{"f2", "f3", "f4"} {
		assert.Equal(t, review.Cells{"To fix", "Web team", "Usual"}, merged[id].Cells, id)
	}
}

func TestNotesTypedOnSeparateRowsAreShownOnceTheyAreAGroup(t *testing.T) {
	ungrouped := reporttest.Launch(2)
	for i := range ungrouped.Sites[0].Results {
		ungrouped.Sites[0].Results[i].Group = ""
	}
	file, path := render(t, ungrouped, nil)
	require.NoError(t, file.SetCellValue(findingsSheet, "F3", "On the first"))
	require.NoError(t, file.SetCellValue(findingsSheet, "F4", "On the second"))
	require.NoError(t, file.Save())

	next, _ := render(t, reporttest.Launch(2), notesIn(t, path))
	row := cellsOf(t, next, findingsSheet, 2, "Notes", "Notes on its other URLs")
	assert.Equal(t, "On the second", row[0])
	assert.Contains(t, row[1], "/products/1: On the first")
}
