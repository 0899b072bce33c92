package workbook

import (
	"cmp"

	"github.com/xuri/excelize/v2"
)

// The summary's labels are in its first column, and the counts of sites by status in the next five.
const (
	labelColumn      = 1
	firstCountColumn = 2
	lastCountColumn  = 6
	chartColumn      = 8
)

// addStatusChart draws the counts of a row whose header is the row above it.
func (s summary) addStatusChart(chartRow, row int) {
	headerRow := row - 1
	series := excelize.ChartSeries{
		Name:       s.cellRange(labelColumn, headerRow, labelColumn, headerRow),
		Categories: s.cellRange(firstCountColumn, headerRow, lastCountColumn, headerRow),
		Values:     s.cellRange(firstCountColumn, row, lastCountColumn, row),
	}
	for i, colours := range siteStatusColours {
		series.DataPoint = append(series.DataPoint, excelize.ChartDataPoint{Index: i, Fill: solidFill(colours.chart)})
	}
	chart := &excelize.Chart{Type: excelize.Doughnut, Series: []excelize.ChartSeries{series}, HoleSize: 58}
	s.addChart(cellName(chartColumn, chartRow), "Sites by status", chart)
}

func (s summary) addTrendChart(headerRow, lastRow int) {
	chart := s.stackedChart(headerRow, lastRow, siteStatusColours)
	s.addChart(cellName(chartColumn, headerRow-1), "Sites by status, over recent runs", chart)
}

func (s summary) addPostureChart(headerRow, lastRow int) {
	chart := s.stackedChart(headerRow, lastRow, postureColours)
	s.addChart(cellName(chartColumn, headerRow-1), "Sites by what they say to AI crawlers", chart)
}

// stackedChart has a bar for each row below the header, and a colour for each column of counts.
func (s summary) stackedChart(headerRow, lastRow int, palettes []palette) *excelize.Chart {
	chart := &excelize.Chart{Type: excelize.ColStacked, GapWidth: new(uint(60)), VaryColors: new(false)}
	for i, colours := range palettes {
		column := firstCountColumn + i
		chart.Series = append(chart.Series, excelize.ChartSeries{
			Name:       s.cellRange(column, headerRow, column, headerRow),
			Categories: s.cellRange(labelColumn, headerRow+1, labelColumn, lastRow),
			Values:     s.cellRange(column, headerRow+1, column, lastRow),
			Fill:       solidFill(colours.chart),
		})
	}
	return chart
}

// addShareChart draws a bar for each day below the header.
func (c compliance) addShareChart(chartRow, headerRow, lastRow int) {
	const maxLabels = 10
	series := excelize.ChartSeries{
		Name:       c.cellRange(firstCountColumn, headerRow, firstCountColumn, headerRow),
		Categories: c.cellRange(labelColumn, headerRow+1, labelColumn, lastRow),
		Values:     c.cellRange(firstCountColumn, headerRow+1, firstCountColumn, lastRow),
		Fill:       solidFill(passColours.chart),
	}
	c.addChart(cellName(1, chartRow), "The share of sites that met all their clauses, day by day", &excelize.Chart{
		Type:       excelize.Col,
		Series:     []excelize.ChartSeries{series},
		GapWidth:   new(uint(20)),
		VaryColors: new(false),
		Dimension:  excelize.ChartDimension{Width: 1100, Height: 280},
		Legend:     excelize.ChartLegend{Position: "none"},
		XAxis: excelize.ChartAxis{
			TickLabelSkip: 1 + (lastRow-headerRow)/maxLabels,
			Alignment:     excelize.Alignment{TextRotation: -45},
		},
		YAxis: excelize.ChartAxis{
			Minimum:        new(0.0),
			Maximum:        new(1.0),
			MajorGridLines: true,
			NumFmt:         excelize.ChartNumFmt{CustomNumFmt: "0%"},
		},
	})
}

func (p *page) addChart(topLeftCell, title string, chart *excelize.Chart) {
	titleFont := excelize.Font{Family: fontFamily, Size: 12, Bold: true, Color: navy}
	labelFont := excelize.Font{Family: fontFamily, Size: 10, Color: darkGrey}
	chart.Title.Paragraph = []excelize.RichTextRun{{Text: title, Font: &titleFont}}
	chart.Format.AltText = title
	chart.Dimension = cmp.Or(chart.Dimension, excelize.ChartDimension{Width: 480, Height: 270})
	chart.Border = excelize.LineOptions{Type: excelize.LineNone}
	chart.Legend = excelize.ChartLegend{Position: cmp.Or(chart.Legend.Position, "right"), Font: &labelFont}
	chart.XAxis.Font = labelFont
	chart.YAxis.Font = labelFont
	p.keepErr(p.AddChart(p.sheet, topLeftCell, chart))
}
