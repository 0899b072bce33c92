package workbook

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const complianceSheet = "Compliance"

// maxRateCells keeps the sheet quick to write, because adding its links takes quadratic time.
const maxRateCells = 2500

var rateHeaders = []string{
	"Rate at the end",
	"Rate at the start",
	"Sites",
	"Complies",
	"Fails",
	"Waived",
	"Not seen",
	"Dropped",
	"Met it in every run",
	"Out of",
}

// compliance lays out the rates. Each leads to its rows on the Evidence sheet.
type compliance struct {
	*page
	evidence                  *evidenceRows
	percentStyle, detailStyle int
}

// writeCompliance fills a sheet that exists.
func (b *book) writeCompliance(evidence *evidenceRows) {
	b.setUpPage(complianceSheet, "landscape", 1, 0)
	widths := append([]float64{40}, slices.Repeat([]float64{14}, len(rateHeaders))...)
	c := compliance{page: b.newPage(complianceSheet, widths...), evidence: evidence}
	c.percentStyle = b.newStyle(centred, numberFormat(percentFormat))
	c.detailStyle = b.newStyle(centred, fontSize(9), textColour(darkGrey))

	c.addTitle("Compliance " + b.report.PeriodText())
	if b.report.Rates != nil {
		c.addRow(headlineHeight, newCell(b.report.ComplianceHeadline(), c.newStyle(caption, fontSize(13))))
	}
	for _, fact := range b.report.ComplianceFacts() {
		c.addParagraph(fact, c.paragraphStyle)
	}
	if b.report.Rates == nil {
		return
	}
	c.addParagraph(view.RatesHelp+" Click a rate to see its sites.", c.remarkStyle)
	c.addClauses()
	chartRow := c.makeRoomForChart()
	c.addScope()
	c.addGroups()
	c.addMatrix()
	c.addHeading("The policy in this period")
	c.addList(b.report.EditionTexts(), 4*maxListed, "The JSON report has them all.")
	c.addTrend(chartRow)
}

func (c compliance) addClauses() {
	rates := c.report.Rates
	c.startSection("By clause", "Clause", rateHeaders...)
	for i, clause := range rates.Clauses {
		c.addRate(c.report.ClauseTitle(clause), rates.Total.Rates[i], c.evidence.first(view.AllSites, clause))
	}
	if rates.OtherClauses > 0 {
		c.addParagraph("The Evidence sheet has "+words.Count(rates.OtherClauses, "more clause")+".", c.remarkStyle)
	}
}

func (c compliance) addScope() {
	var items []string
	for _, change := range slices.Backward(c.report.Scope) {
		for line := range strings.SplitSeq(change.Message, "\n") {
			items = append(items, view.Day(change.At)+": "+line)
		}
	}
	c.addHeading("Changes to what was audited")
	if items == nil {
		c.addParagraph(c.report.NoScopeText(), c.remarkStyle)
	}
	c.addList(items, maxListed, "The Changes sheet has them all.")
}

func (c compliance) shownGroups() []view.GroupRates {
	rates := c.report.Rates
	return rates.Groups[:min(len(rates.Groups), maxRateCells/len(rates.Clauses))]
}

func (c compliance) addGroups() {
	groups := c.shownGroups()
	if groups == nil {
		return
	}
	c.startSection("By "+c.report.GroupBy+", all clauses", words.Capital(c.report.GroupBy), rateHeaders...)
	for _, group := range groups {
		c.addRate(group.Name, group.Rates[0], c.evidence.first(group.Name, view.AllClauses))
	}
	if omitted := len(c.report.Rates.Groups) - len(groups); omitted > 0 {
		c.addParagraph(
			"The web page has "+words.Count(omitted, "more group")+", which do as well or better.",
			c.remarkStyle,
		)
	}
}

func (c compliance) addRate(name string, rate view.Rate, sites jump) {
	cells := []excelize.Cell{
		newCell(fitToCell(name), c.styles.text),
		newCell(share(rate.End), c.rateStyle(rate.End)),
		newCell(share(rate.Start), c.percentStyle),
	}
	end := rate.End
	counts := []int{end.Total(), end.Passed, end.Failed, end.Waived, end.Unseen, rate.Left, rate.Always, rate.Sites}
	for _, count := range counts {
		cells = append(cells, newCell(count, c.countStyle))
	}
	c.addFittedRow(cells...)
	c.linkTo(2, sites)
}

// share is blank if there are no sites.
func share(counts result.StateCounts) any {
	percent, hasSites := view.Percent(counts)
	if !hasSites {
		return nil
	}
	return float64(percent) / 100
}

func (c compliance) rateStyle(counts result.StateCounts) int {
	return c.styles.rates[view.RateLevel(counts)]
}

func (c compliance) addMatrix() {
	rates := c.report.Rates
	groups := c.shownGroups()
	if groups == nil {
		return
	}
	for i := len(c.widths); i < len(rates.Clauses); i++ {
		c.setWidth(i+1, c.widths[1])
	}
	c.startSection(
		"Each "+c.report.GroupBy+" and clause",
		words.Capital(c.report.GroupBy),
		c.report.ClauseTitles()[1:]...)
	for _, group := range groups {
		c.addMatrixRows(group)
	}
}

// addMatrixRows adds a row with the group's rates, and one with what is behind them.
func (c compliance) addMatrixRows(group view.GroupRates) {
	rates := group.Rates[1:]
	shares := []excelize.Cell{newCell(fitToCell(group.Name), c.paragraphStyle)}
	details := []excelize.Cell{newCell(nil, c.styles.text)}
	for _, rate := range rates {
		shares = append(shares, newCell(share(rate.End), c.rateStyle(rate.End)))
		details = append(details, newCell(rateDetails(rate), c.detailStyle))
	}
	c.addFittedRow(shares...)
	for i, rate := range rates {
		if rate.End.Total() > 0 {
			c.linkTo(i+2, c.evidence.first(group.Name, c.report.Rates.Clauses[i+1]))
		}
	}
	c.addFittedRow(details...)
}

func rateDetails(rate view.Rate) string {
	var parts []string
	if rate.Start.Total() > 0 {
		parts = append(parts, "start: "+view.PercentText(rate.Start))
	}
	add := func(count int, what string) {
		if count > 0 {
			parts = append(parts, words.Number(count)+" "+what)
		}
	}
	add(rate.End.Waived, "waived")
	add(rate.End.Unseen, "not seen")
	add(rate.Left, "dropped")
	return strings.Join(parts, "\n")
}

// makeRoomForChart returns the first of some empty rows.
func (c compliance) makeRoomForChart() int {
	const chartRows = 12
	c.addRow(rowHeight)
	first := c.row + 1
	for range chartRows {
		c.addRow(rowHeight)
	}
	return first
}

// addTrend gives a day without a run an empty row, so that the chart shows the gap.
func (c compliance) addTrend(chartRow int) {
	c.startSection("Day by day", "Day", "Rate", "Sites", "Complies", "Fails", "Waived", "Not seen", "Skipped")
	headerRow := c.row
	for _, day := range c.report.Days() {
		cells := []excelize.Cell{newCell(day.Date, c.styles.text), newCell(share(day.StateCounts), c.percentStyle)}
		if day.IsGap {
			c.addRow(rowHeight, append(cells, newCell("No run", c.countStyle))...)
			continue
		}
		for _, count := range []int{day.Total(), day.Passed, day.Failed, day.Waived, day.Unseen, day.Skipped} {
			cells = append(cells, newCell(count, c.countStyle))
		}
		c.addRow(rowHeight, cells...)
	}
	c.addShareChart(chartRow, headerRow, c.row)
}
