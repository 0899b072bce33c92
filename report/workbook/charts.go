package workbook

import "github.com/xuri/excelize/v2"

// area names some cells of the summary, for a chart.
func area(firstColumn, firstRow, lastColumn, lastRow int) string {
	first, _ := excelize.CoordinatesToCellName(firstColumn, firstRow, true)
	last, _ := excelize.CoordinatesToCellName(lastColumn, lastRow, true)
	return summarySheet + "!" + first + ":" + last
}

func (s *summary) addChart(at, title string, chart *excelize.Chart) {
	font := excelize.Font{Family: "Calibri", Size: 10, Color: muted}
	chart.Title.Paragraph = []excelize.RichTextRun{{Text: title, Font: &excelize.Font{Family: "Calibri", Size: 12, Bold: true, Color: navy}}}
	chart.Dimension = excelize.ChartDimension{Width: 480, Height: 270}
	chart.Format.AltText = title
	chart.Border = excelize.LineOptions{Type: excelize.LineNone}
	chart.XAxis.Font, chart.YAxis.Font, chart.Legend.Font = font, font, &font
	s.check(s.AddChart(summarySheet, at, chart))
}

func (s *summary) statusChart(row int) {
	series := excelize.ChartSeries{Name: area(1, row-1, 1, row-1), Categories: area(2, row-1, 5, row-1), Values: area(2, row, 5, row)}
	for i, tone := range statusTones {
		series.DataPoint = append(series.DataPoint, excelize.ChartDataPoint{Index: i, Fill: solid(tone.chart)})
	}
	s.addChart("G2", "Sites by status", &excelize.Chart{Type: excelize.Doughnut, Series: []excelize.ChartSeries{series}, HoleSize: 58, Legend: excelize.ChartLegend{Position: "right"}})
}

func (s *summary) trend() {
	const most = 12
	runs := s.report.Runs[max(0, len(s.report.Runs)-most):]
	if len(runs) == 0 {
		return
	}
	s.statusHeader("Recent runs", "Run")
	header := s.row
	for _, run := range runs {
		// As dates, the runs of one day would be merged on the chart's axis.
		s.counts(run.At.Format("2 Jan 15:04"), s.styles.text, run.Counts())
	}
	chart := &excelize.Chart{
		Type: excelize.ColStacked, GapWidth: new(uint(60)), VaryColors: new(false), Legend: excelize.ChartLegend{Position: "right"},
	}
	for i, tone := range statusTones {
		chart.Series = append(chart.Series, excelize.ChartSeries{
			Name: area(i+2, header, i+2, header), Categories: area(1, header+1, 1, s.row), Values: area(i+2, header+1, i+2, s.row), Fill: solid(tone.chart),
		})
	}
	s.addChart("G12", "Sites by status, over recent runs", chart)
}
