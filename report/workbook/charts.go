package workbook

import (
	"github.com/xuri/excelize/v2"
)

// The summary's labels are in its first column, and the counts of sites by status in the next five.
const (
	labelColumn      = 1
	firstCountColumn = 2
	lastCountColumn  = 6
)

// addStatusChart draws the counts of a row whose header is the row above it.
func (s *summary) addStatusChart(row int) {
	headerRow := row - 1
	series := excelize.ChartSeries{
		Name:       summaryRange(labelColumn, headerRow, labelColumn, headerRow),
		Categories: summaryRange(firstCountColumn, headerRow, lastCountColumn, headerRow),
		Values:     summaryRange(firstCountColumn, row, lastCountColumn, row),
	}
	for i, colours := range siteStatusColours {
		series.DataPoint = append(series.DataPoint, excelize.ChartDataPoint{Index: i, Fill: solidFill(colours.chart)})
	}
	chart := &excelize.Chart{Type: excelize.Doughnut, Series: []excelize.ChartSeries{series}, HoleSize: 58}
	s.addChart("H2", "Sites by status", chart)
}

// addTrendChart draws a stacked bar for each row below the header.
func (s *summary) addTrendChart(headerRow, lastRow int) {
	chart := &excelize.Chart{Type: excelize.ColStacked, GapWidth: new(uint(60)), VaryColors: new(false)}
	for i, colours := range siteStatusColours {
		column := firstCountColumn + i
		chart.Series = append(chart.Series, excelize.ChartSeries{
			Name:       summaryRange(column, headerRow, column, headerRow),
			Categories: summaryRange(labelColumn, headerRow+1, labelColumn, lastRow),
			Values:     summaryRange(column, headerRow+1, column, lastRow),
			Fill:       solidFill(colours.chart),
		})
	}
	s.addChart("H12", "Sites by status, over recent runs", chart)
}

func (s *summary) addChart(topLeftCell, title string, chart *excelize.Chart) {
	titleFont := excelize.Font{Family: fontFamily, Size: 12, Bold: true, Color: navy}
	labelFont := excelize.Font{Family: fontFamily, Size: 10, Color: darkGrey}
	chart.Title.Paragraph = []excelize.RichTextRun{{Text: title, Font: &titleFont}}
	chart.Format.AltText = title
	chart.Dimension = excelize.ChartDimension{Width: 480, Height: 270}
	chart.Border = excelize.LineOptions{Type: excelize.LineNone}
	chart.Legend = excelize.ChartLegend{Position: "right", Font: &labelFont}
	chart.XAxis.Font = labelFont
	chart.YAxis.Font = labelFont
	s.keepErr(s.AddChart(summarySheet, topLeftCell, chart))
}

func summaryRange(firstColumn, firstRow, lastColumn, lastRow int) string {
	const absolute = true
	// The summary is far smaller than a sheet, so these cannot fail.
	first, _ := excelize.CoordinatesToCellName(firstColumn, firstRow, absolute)
	last, _ := excelize.CoordinatesToCellName(lastColumn, lastRow, absolute)
	return summarySheet + "!" + first + ":" + last
}
