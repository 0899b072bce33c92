package workbook

import (
	"fmt"
	"slices"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const (
	summarySheet     = "Summary"
	firstColumnWidth = 58
	maxProblems      = 10
	maxRuns          = 12
)

// The heights of the summary's rows, in points.
const (
	titleHeight    = 34
	headlineHeight = 24
	remarkHeight   = 16
	sectionHeight  = 32
	headerHeight   = 19
	rowHeight      = 18
	tileHeight     = 32
)

// summary lays out the first sheet: sections of six columns, one below the other, with the charts beside them.
type summary struct {
	*book
	row                                   int // the last one written
	sectionStyle, countStyle, remarkStyle int
}

func (b *book) writeSummary() {
	b.keepErr(b.SetSheetName("Sheet1", summarySheet))
	b.setUpPage(summarySheet, "portrait", 1, 1)
	b.keepErr(b.SetColWidth(summarySheet, "A", "A", firstColumnWidth))
	b.keepErr(b.SetColWidth(summarySheet, "B", "F", 11))
	b.keepErr(b.SetColWidth(summarySheet, "G", "G", 3))
	s := &summary{
		book:         b,
		sectionStyle: b.newStyle(caption, fontSize(12), textColour(navy), bold),
		countStyle:   b.newStyle(centred, numberFormat(thousandsFormat)),
		remarkStyle:  b.newStyle(caption, textColour(darkGrey)),
	}
	s.addTitle()
	s.addStatuses()
	statusRow := s.row
	s.addFindingCounts()
	s.addPeriodCounts()
	s.addProblems()
	s.addBreakdowns()
	s.addRecentRuns()
	// A chart is sized by the rows that it covers, so it comes after their heights are set.
	s.addStatusChart(statusRow)
}

func (s *summary) addTitle() {
	v := s.report
	s.addRow(titleHeight, newCell(v.Title(), s.newStyle(caption, fontSize(22), textColour(navy), bold)))

	format := `"Run on "d mmmm yyyy" at "hh:mm" ` + v.Started.Format("MST") + `"`
	dateStyle := s.newStyle(textColour(darkGrey), noBorder, noIndent, customFormat(format))
	s.addRow(remarkHeight, newCell(wallClock(v.Started), dateStyle))

	s.addRow(headlineHeight, newCell(view.Headline(v.SiteCounts), s.newStyle(caption, fontSize(13))))
	if v.Partial {
		style := s.newStyle(caption, textColour(warningColours.text), bold)
		s.addRow(remarkHeight, newCell("This run covers only some of the sites.", style))
	}
	if n := len(v.Candidates); n > 0 {
		remark := fmt.Sprintf(
			"%s %s marked %q.",
			words.Count(n, "site"),
			words.Plural(n, "is", "are"),
			result.CandidateMark,
		)
		s.addRow(remarkHeight, newCell(remark, s.remarkStyle))
	}
}

// wallClock drops the time zone, which a cell cannot hold.
func wallClock(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, time.UTC)
}

func (s *summary) addStatuses() {
	counts := s.report.SiteCounts
	s.startStatusSection("Sites by status", "Sites")
	s.addTiles(words.Count(counts.Sites(), "site"), counts.Counts(), siteStatusColours)
}

func (s *summary) addFindingCounts() {
	v := s.report
	s.startSection("Findings", "Compared with", "Open", "New", "Worse", "Resolved", "Waived")
	comparedWith := "No earlier run"
	if v.HasPreviousRun() {
		comparedWith = "The run of " + v.Previous.Format("2 January 2006, 15:04")
	}
	counts := []int{len(v.Open), v.NewCount, v.WorseCount, len(v.Resolved), len(v.Waived)}
	s.addTiles(comparedWith, counts, slices.Repeat([]palette{neutralColours}, len(counts)))
}

// addPeriodCounts counts the rows of the Changes sheet.
func (s *summary) addPeriodCounts() {
	if !s.report.HasPreviousRun() {
		return
	}
	s.startSection("What happened", "Period", view.CountedWhats...)
	var counts []int
	for _, what := range view.CountedWhats {
		counts = append(counts, s.report.CountHappenings(what))
	}
	s.addTiles(words.Capital(s.report.PeriodText()), counts, slices.Repeat([]palette{neutralColours}, len(counts)))
}

func (s *summary) addProblems() {
	problems := s.report.Problems
	if len(problems) == 0 {
		return
	}
	s.startSection("The worst problems", "Problem", "Level", "Sites", "", "", "")
	for _, problem := range problems[:min(len(problems), maxProblems)] {
		s.addProblem(problem)
	}
	if omitted := len(problems) - maxProblems; omitted > 0 {
		remark := "The Findings sheet has " + words.Count(omitted, "more kind") + " of problem."
		s.addRow(rowHeight, newCell(remark, s.remarkStyle))
	}
}

func (s *summary) addProblem(problem view.Problem) {
	const maxLines, linkColumn = 3, 4
	title := words.Clip(problem.Title, maxLines*firstColumnWidth)
	level := view.LevelWord(problem.Level)
	s.addRow(heightOfLines(wrappedLines(title, firstColumnWidth)),
		newCell(title, s.styles.text),
		newCell(level, s.styles.badges[badge(level)]),
		newCell(numberOrBlank(problem.Sites), s.countStyle),
		newCell("Show", s.newStyle(centred, textColour(blue), underlined)),
		newCell(nil, s.styles.text),
		newCell(nil, s.styles.text),
	)
	firstFinding := findingsSheet + "!" + cellName(1, 2+min(problem.First, rowsPerSheet-1))
	s.keepErr(s.SetCellHyperLink(summarySheet, cellName(linkColumn, s.row), firstFinding, "Location"))
}

func (s *summary) addBreakdowns() {
	for _, breakdown := range s.report.Breakdowns {
		s.startStatusSection("By "+breakdown.Label, words.Capital(breakdown.Label))
		for _, row := range breakdown.Rows {
			s.addTally(row.Value, row.Tally)
		}
	}
}

func (s *summary) addRecentRuns() {
	runs := s.report.Runs[max(0, len(s.report.Runs)-maxRuns):]
	if len(runs) == 0 {
		return
	}
	s.startStatusSection("Recent runs", "Run")
	headerRow := s.row
	for _, run := range runs {
		// If these were dates, the chart would merge the runs of one day.
		s.addTally(run.At.Format("2 Jan 15:04"), run)
	}
	s.addTrendChart(headerRow, s.row)
}

func (s *summary) startSection(title, firstHeader string, headers ...string) {
	s.addRow(sectionHeight, newCell(title, s.sectionStyle))
	cells := []excelize.Cell{newCell(firstHeader, s.styles.header)}
	for _, header := range headers {
		cells = append(cells, newCell(header, s.styles.centredHeader))
	}
	s.addRow(headerHeight, cells...)
}

// startStatusSection starts a section that has a column for each status of a site.
func (s *summary) startStatusSection(title, firstHeader string) {
	var headers []string
	for _, status := range result.SiteStatuses {
		headers = append(headers, view.StatusWord(status))
	}
	s.startSection(title, firstHeader, headers...)
}

func (s *summary) addTally(label string, tally result.Tally) {
	cells := []excelize.Cell{newCell(label, s.styles.text)}
	for _, count := range tally.Counts() {
		cells = append(cells, newCell(count, s.countStyle))
	}
	s.addRow(rowHeight, cells...)
}

// addTiles adds a row of large figures.
func (s *summary) addTiles(label string, counts []int, colours []palette) {
	cells := []excelize.Cell{newCell(label, s.newStyle(fontSize(14)))}
	for i, count := range counts {
		style := s.newStyle(centred, bold, fontSize(16), numberFormat(thousandsFormat),
			textColour(colours[i].text), fill(colours[i].fill))
		cells = append(cells, newCell(count, style))
	}
	s.addRow(tileHeight, cells...)
}

func (s *summary) addRow(height float64, cells ...excelize.Cell) {
	s.row++
	s.keepErr(s.SetRowHeight(summarySheet, s.row, height))
	for i, cell := range cells {
		name := cellName(i+1, s.row)
		s.keepErr(s.SetCellValue(summarySheet, name, cell.Value))
		s.keepErr(s.SetCellStyle(summarySheet, name, name, cell.StyleID))
	}
}
