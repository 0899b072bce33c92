package workbook

import (
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const summarySheet = "Summary"

// The most items in each part of the summary.
const (
	maxProblems = 6
	maxRuns     = 12
	maxListed   = 15
)

// summary lays out the first sheet: sections of six columns, with the charts beside them.
type summary struct{ *page }

func (b *book) writeSummary() {
	b.keepErr(b.SetSheetName("Sheet1", summarySheet))
	b.setUpPage(summarySheet, "landscape", 1, 0)
	s := summary{b.newPage(summarySheet, 58, 11, 11, 11, 11, 11)}
	s.setWidth(lastCountColumn+1, 3)
	s.addLogo()
	s.addIntroduction()
	chartRow := s.row + 1
	s.addProblems()
	s.addStatuses()
	statusRow := s.row
	if b.report.ForClient {
		s.addFixed()
	} else {
		s.addFindingCounts()
		s.addPeriodCounts()
	}
	s.addBreakdowns()
	s.addRecentRuns()
	s.addPostures()
	s.addChecked()
	// A chart is sized by the rows that it covers, so it comes after their heights are set.
	s.addStatusChart(chartRow, statusRow)
}

func (s summary) addLogo() {
	const height, maxWidth, pointsPerPixel = 56.0, 400.0, 0.75
	logo := s.report.Logo
	if logo == nil {
		return
	}
	s.addRow(height*pointsPerPixel + rowPadding)
	scale := min(1, height/float64(logo.Height), maxWidth/float64(logo.Width))
	s.keepErr(s.AddPictureFromBytes(summarySheet, "A1", &excelize.Picture{
		Extension: "." + logo.Format,
		File:      logo.Content,
		Format: &excelize.GraphicOptions{
			AltText:     "Logo",
			ScaleX:      scale,
			ScaleY:      scale,
			OffsetY:     4,
			Positioning: "oneCell",
		},
	}))
}

func (s summary) addIntroduction() {
	v := s.report
	s.addTitle(v.Title())
	s.addParagraph(v.WhenText(), s.remarkStyle)
	s.addRow(headlineHeight, newCell(view.Headline(v.SiteCounts), s.newStyle(caption, fontSize(13))))

	if v.IsAboutCompliance() {
		text := fmt.Sprintf(
			"Compliance %s: %s See the sheet %q.",
			v.PeriodText(),
			v.ComplianceHeadline(),
			complianceSheet,
		)
		s.addParagraph(text, s.newStyle(noBorder, noIndent, bold))
	}
	warning := s.newStyle(noBorder, noIndent, textColour(warningColours.text), bold)
	if sites := v.CriticalSites(); sites != nil {
		text := "Critical: " + words.List(view.SiteNames(sites)) + "."
		s.addParagraph(text, s.newStyle(noBorder, noIndent, textColour(errorColours.text), bold))
	}
	if v.Partial {
		s.addParagraph("This run covers only some of the sites.", warning)
	}
	if n := len(v.Refusals()); n > 0 {
		s.addParagraph("Waive had no effect on "+words.Count(n, "finding")+". The Findings sheet says why.", warning)
	}
	if n := len(v.Candidates); n > 0 {
		text := fmt.Sprintf(
			"%s %s marked %q.",
			words.Count(n, "site"),
			words.Plural(n, "is", "are"),
			result.CandidateMark,
		)
		s.addParagraph(text, s.remarkStyle)
	}
	if v.Skipped > 0 {
		s.addParagraph(view.SkippedText(v.Skipped), s.remarkStyle)
	}
}

func (s summary) addProblems() {
	problems := s.report.Problems
	if len(problems) == 0 {
		s.addHeading("No problem is open")
		return
	}
	s.startSection("What to do first", "Problem", "Level", "Sites", "New", "", "")
	for i, problem := range problems[:min(len(problems), maxProblems)] {
		level := levelBadge(problem.Level)
		s.addFittedRow(
			newCell(problem.Title+"\n"+problem.Effect, s.styles.text),
			newCell(string(level), s.styles.badges[level]),
			newCell(numberOrBlank(len(problem.Sites)), s.countStyle),
			newCell(numberOrBlank(problem.News), s.countStyle),
			newCell("Show", s.styles.jump),
			newCell(nil, s.styles.text),
		)
		s.emphasizeFirstLine(problem.Title, problem.Effect)
		s.linkTo(5, jump{sheet: todoSheet, row: i})
	}
	text := `The sheet "` + todoSheet + `" lists ` + words.Count(len(problems), "problem") + ", with how to fix each."
	if !s.report.ForClient {
		text += ` Assign, note and waive on the sheet "` + findingsSheet + `".`
	} else {
		text += " The steps are written for the site's developer."
	}
	s.addParagraph(text, s.remarkStyle)
}

func (s summary) emphasizeFirstLine(first, second string) {
	s.keepErr(s.SetCellRichText(summarySheet, cellName(1, s.row), []excelize.RichTextRun{
		{Text: first + "\n", Font: &excelize.Font{Family: fontFamily, Size: 10, Color: nearBlack, Bold: true}},
		{Text: second, Font: &excelize.Font{Family: fontFamily, Size: 10, Color: darkGrey}},
	}))
}

func (s summary) addStatuses() {
	counts := s.report.SiteCounts
	s.startStatusSection("Sites by status", "Sites")
	s.addTiles(words.Count(counts.Sites(), "site"), counts.Counts(), siteStatusColours)
}

func (s summary) addFindingCounts() {
	v := s.report
	s.startSection(
		"Findings (one for each problem on each site)",
		"Compared with",
		"Open",
		"New",
		"Worse",
		"Resolved",
		"Waived",
	)
	comparedWith := "No earlier run"
	if v.HasPreviousRun() {
		comparedWith = "The run of " + v.Previous.Format("2 January 2006, 15:04")
	}
	counts := []int{len(v.Open), v.NewCount, v.WorseCount, len(v.Resolved), len(v.Waived)}
	s.addTiles(comparedWith, counts, slices.Repeat([]palette{neutralColours}, len(counts)))
}

// addPeriodCounts counts the rows of the Changes sheet.
func (s summary) addPeriodCounts() {
	if !s.report.HasPreviousRun() {
		return
	}
	s.startSection("What happened (the rows of the Changes sheet)", "Period", view.CountedWhats...)
	var counts []int
	for _, what := range view.CountedWhats {
		counts = append(counts, s.report.CountHappenings(what))
	}
	s.addTiles(words.Capital(s.report.PeriodText()), counts, slices.Repeat([]palette{neutralColours}, len(counts)))
}

func (s summary) addFixed() {
	if !s.report.HasPreviousRun() {
		return
	}
	s.addHeading("What was fixed " + s.report.PeriodText())
	var items []string
	for _, h := range s.report.Fixed() {
		items = append(items, h.FixedText())
	}
	if items == nil {
		s.addParagraph("Nothing was fixed in this period.", s.remarkStyle)
	}
	s.addList(items, maxListed, "The Changes sheet has them all.")
}

func (s summary) addChecked() {
	s.addHeading("What was checked")
	s.addList(s.report.Demands(), maxListed, "The Policy sheet has a column for each.")
	s.addParagraph("• "+view.DefaultChecksText, s.paragraphStyle)
	s.addParagraph(view.ProvenanceText(s.report.Provenance), s.remarkStyle)
}

func (s summary) addBreakdowns() {
	for _, breakdown := range s.report.Breakdowns {
		s.startStatusSection("By "+breakdown.Label, words.Capital(breakdown.Label))
		for _, row := range breakdown.Rows {
			s.addCounts(row.Value, row.Tally.Counts())
		}
	}
}

func (s summary) addRecentRuns() {
	runs := s.report.Runs[max(0, len(s.report.Runs)-maxRuns):]
	if len(runs) == 0 {
		return
	}
	s.startNewPage() // or the chart could be cut in two
	s.startStatusSection("Recent runs", "Run")
	headerRow := s.row
	layout := "2 Jan"
	if len(slices.CompactFunc(slices.Clone(runs), isSameDay)) < len(runs) {
		layout += " 15:04"
	}
	for _, run := range runs {
		// If these were dates, the chart would merge the runs of one day.
		s.addCounts(run.At.Format(layout), run.Counts())
	}
	s.addTrendChart(headerRow, s.row)
	s.leaveRoomForChart(headerRow)
}

// leaveRoomForChart adds empty rows, so that the next chart does not cover the one beside this section.
func (s summary) leaveRoomForChart(headerRow int) {
	const rowsBesideChart = 9
	for s.row < headerRow+rowsBesideChart {
		s.addRow(rowHeight)
	}
}

func isSameDay(a, b result.Tally) bool { return view.Day(a.At) == view.Day(b.At) }

// startStatusSection starts a section that has a column for each status of a site.
func (s summary) startStatusSection(title, firstHeader string) {
	var headers []string
	for _, status := range result.SiteStatuses {
		headers = append(headers, view.StatusWord(status))
	}
	// A site with other waived findings has the status of what is left.
	headers[slices.Index(result.SiteStatuses, result.Waived)] = "Outage waived"
	s.startSection(title, firstHeader, headers...)
}

func (s summary) addCounts(label string, counts []int) {
	cells := []excelize.Cell{newCell(fitToCell(label), s.styles.text)}
	for _, count := range counts {
		cells = append(cells, newCell(count, s.countStyle))
	}
	s.addRow(rowHeight, cells...)
}

// addTiles adds a row of large figures.
func (s summary) addTiles(label string, counts []int, colours []palette) {
	cells := []excelize.Cell{newCell(label, s.newStyle(fontSize(14)))}
	for i, count := range counts {
		style := s.newStyle(centred, bold, fontSize(16), numberFormat(thousandsFormat),
			textColour(colours[i].text), fill(colours[i].fill))
		cells = append(cells, newCell(count, style))
	}
	s.addRow(tileHeight, cells...)
}
