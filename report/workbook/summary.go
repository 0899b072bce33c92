package workbook

import (
	"fmt"
	"slices"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

const (
	summarySheet = "Summary"
	labelWidth   = 58
)

// summary lays out the first sheet: blocks of five columns, one below the
// other, with the charts beside them.
type summary struct {
	*book
	row             int
	section, figure int
}

func (b *book) summary(open []audit.Finding) {
	b.check(b.SetSheetName("Sheet1", summarySheet))
	b.setUpPage(summarySheet, "portrait", 1, 1)
	b.check(b.SetColWidth(summarySheet, "A", "A", labelWidth))
	b.check(b.SetColWidth(summarySheet, "B", "E", 11))
	b.check(b.SetColWidth(summarySheet, "F", "F", 3))
	s := &summary{book: b}
	s.section = s.plain(12, navy, true)
	s.figure = b.style(func(st *excelize.Style) { centre(st); st.NumFmt = thousands })

	tally := b.report.Tally()
	s.masthead(tally)
	statusRow := s.statuses(tally)
	s.findingCounts(tally)
	s.problems(open)
	for _, breakdown := range b.report.Breakdowns() {
		s.statusHeader("By "+breakdown.Label, words.Capital(breakdown.Label))
		for _, row := range breakdown.Rows {
			s.counts(row.Value, s.styles.text, row.Counts())
		}
	}
	s.statusChart(statusRow)
	s.trend()
}

const thousands = 3 // Excel's built-in #,##0

func (s *summary) plain(size float64, colour string, bold bool) int {
	return s.style(func(st *excelize.Style) {
		st.Font.Size, st.Font.Color, st.Font.Bold, st.Border = size, colour, bold, nil
		st.Alignment = &excelize.Alignment{Vertical: "bottom"}
	})
}

// put writes the next row: values and their styles, in turn.
func (s *summary) put(height float64, cells ...excelize.Cell) {
	s.row++
	s.check(s.SetRowHeight(summarySheet, s.row, height))
	for i, cell := range cells {
		name := cellName(i+1, s.row)
		if at, ok := cell.Value.(time.Time); ok {
			cell.Value = time.Date(at.Year(), at.Month(), at.Day(), at.Hour(), at.Minute(), at.Second(), 0, time.UTC)
		}
		s.check(s.SetCellValue(summarySheet, name, cell.Value))
		s.check(s.SetCellStyle(summarySheet, name, name, cell.StyleID))
	}
}

func cell(value any, style int) excelize.Cell { return excelize.Cell{Value: value, StyleID: style} }

func (s *summary) masthead(tally audit.Tally) {
	r := s.report
	s.put(34, cell(title(r), s.plain(22, navy, true)))
	s.put(16, cell(r.Started, s.style(func(st *excelize.Style) {
		st.Font.Color, st.Border, st.Alignment.Indent, st.CustomNumFmt = muted, nil, 0, new(`"Run on "d mmmm yyyy" at "hh:mm" `+r.Started.Format("MST")+`"`)
	})))
	s.put(24, cell(tally.Headline(), s.plain(13, ink, false)))
	if r.Partial {
		s.put(16, cell("This run covers only some of the sites.", s.plain(10, caution.text, true)))
	}
	if n := len(r.Candidates()); n > 0 {
		s.put(16, cell(fmt.Sprintf("%s marked %q.", words.Count(n, "site")+words.Plural(n, " is", " are"), audit.CandidateMark), s.plain(10, muted, false)))
	}
}

func (s *summary) header(title string, headers ...string) {
	s.put(32, cell(title, s.section))
	cells := []excelize.Cell{cell(headers[0], s.styles.header)}
	for _, header := range headers[1:] {
		cells = append(cells, cell(header, s.styles.centredHeader))
	}
	s.put(19, cells...)
}

func (s *summary) statusHeader(title, first string) {
	headers := []string{first}
	for _, status := range audit.Statuses {
		headers = append(headers, words.Capital(string(status)))
	}
	s.header(title, headers...)
}

func (s *summary) counts(label any, style int, counts []int) {
	cells := []excelize.Cell{cell(label, style)}
	for _, n := range counts {
		cells = append(cells, cell(n, s.figure))
	}
	s.put(18, cells...)
}

// tiles writes a row of large figures.
func (s *summary) tiles(label string, counts []int, tones ...tone) {
	cells := []excelize.Cell{cell(label, s.style(func(st *excelize.Style) { st.Font.Size = 14 }))}
	for i, n := range counts {
		cells = append(cells, cell(n, s.style(func(st *excelize.Style) {
			st.Font.Size, st.Font.Bold, st.Font.Color, st.Fill, st.NumFmt = 16, true, tones[i].text, solid(tones[i].fill), thousands
			centre(st)
		})))
	}
	s.put(32, cells...)
}

var statusTones = []tone{bad, doubt, caution, good}

func (s *summary) statuses(tally audit.Tally) (row int) {
	s.statusHeader("Sites by status", "Sites")
	s.tiles(words.Count(tally.Sites(), "site"), tally.Counts(), statusTones...)
	return s.row
}

func (s *summary) findingCounts(tally audit.Tally) {
	s.header("Findings", "Compared with", "Open", "New", "Worse", "Resolved")
	since := "No earlier run"
	if previous := s.report.Previous; !previous.IsZero() {
		since = "The run of " + previous.Format("2 January 2006, 15:04")
	}
	s.tiles(since, []int{tally.Open, tally.New, tally.Worse, tally.Resolved}, quiet, quiet, quiet, quiet)
}

func (s *summary) problems(open []audit.Finding) {
	const most = 10
	problems := audit.Problems(open)
	if len(problems) == 0 {
		return
	}
	s.header("The worst problems", "Problem", "Level", "Sites", "", "")
	jump := s.style(func(st *excelize.Style) { centre(st); st.Font.Color, st.Font.Underline = notice.text, "single" })
	for _, p := range problems[:min(len(problems), most)] {
		title := words.Clip(p.Title, 3*labelWidth)
		s.put(float64(6+lineHeight*linesOf(title, labelWidth)),
			cell(title, s.styles.text), cell(p.Word(), s.styles.badges[p.Word()]), cell(number(p.Sites), s.figure), cell("Show", jump), cell(nil, s.styles.text))
		first := slices.IndexFunc(open, func(f audit.Finding) bool { return f.Result == p.Result })
		s.check(s.SetCellHyperLink(summarySheet, cellName(4, s.row), "Findings!"+cellName(1, min(first, rowsPerSheet-1)+2), "Location"))
	}
	if len(problems) > most {
		s.put(18, cell("The Findings sheet has "+words.Count(len(problems)-most, "more kind")+" of problem.", s.plain(10, muted, false)))
	}
}
