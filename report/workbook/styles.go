package workbook

import (
	"maps"
	"slices"

	"github.com/xuri/excelize/v2"
)

const (
	ink   = "1F2937"
	muted = "5B6573"
	navy  = "1E3A5F"
	teal  = "0F6B66"
	rule  = "D9DEE5"
)

// tone is the colours of a status: text, background, and in a chart.
type tone struct{ text, fill, chart string }

var (
	bad     = tone{"A61B1B", "FDE4E4", "D64545"}
	doubt   = tone{"55389E", "ECE6FB", "8466D1"}
	caution = tone{"7A4B00", "FFF1CF", "E9A820"}
	good    = tone{"17603A", "DFF3E7", "3C9D68"}
	notice  = tone{"1D4E89", "E3EEFB", ""}
	quiet   = tone{"4B5563", "EEF0F3", ""}
)

// tones gives each status word its colours. Access is a fact, not a verdict, so
// it has no red or green.
var tones = map[string]tone{
	"Error": bad, "Fail": bad, "Unknown": doubt, "Warning": caution, "Warn": caution, "Pass": good, "Info": notice, "Waived": quiet,
	"New": bad, "Worse": bad, "Resolved": good, "Changed": notice,
	"Open": {notice.text, "F4F8FD", ""}, "Partly": {notice.text, "CFE0F5", ""}, "Closed": {"FFFFFF", "3B5F8A", ""},
}

type styles struct {
	header, centredHeader, inputHeader, text, code, link, number, date, input int
	badges                                                                    map[string]int
}

func solid(colour string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
}

// style returns the style of a table's body cell, after a change.
func (b *book) style(change func(*excelize.Style)) int {
	style := &excelize.Style{
		Font:      &excelize.Font{Family: "Calibri", Size: 10, Color: ink},
		Alignment: &excelize.Alignment{Horizontal: "left", Vertical: "center", WrapText: true, Indent: 1},
		Border:    []excelize.Border{{Type: "bottom", Color: rule, Style: 1}},
	}
	change(style)
	id, err := b.NewStyle(style)
	b.check(err)
	return id
}

func centre(s *excelize.Style) { s.Alignment.Horizontal, s.Alignment.Indent = "center", 0 }

func heading(colour string) func(*excelize.Style) {
	return func(s *excelize.Style) {
		s.Font.Bold, s.Font.Color, s.Fill = true, "FFFFFF", solid(colour)
	}
}

func (b *book) newStyles() styles {
	const textFormat = 49 // keeps Excel from turning a typed note into a formula or a date
	s := styles{
		header:        b.style(heading(navy)),
		inputHeader:   b.style(heading(teal)),
		text:          b.style(func(*excelize.Style) {}),
		code:          b.style(func(s *excelize.Style) { s.Font.Family, s.Font.Size = "Consolas", 9 }),
		link:          b.style(func(s *excelize.Style) { s.Font.Color = notice.text }),
		number:        b.style(centre),
		centredHeader: b.style(func(s *excelize.Style) { heading(navy)(s); centre(s) }),
		date:          b.style(func(s *excelize.Style) { s.CustomNumFmt = new("yyyy-mm-dd") }),
		input:         b.style(func(s *excelize.Style) { s.Fill, s.NumFmt = solid("F2FAF9"), textFormat }),
		badges:        map[string]int{},
	}
	for _, word := range slices.Sorted(maps.Keys(tones)) {
		s.badges[word] = b.style(func(s *excelize.Style) {
			centre(s)
			s.Font.Bold, s.Font.Color, s.Fill = true, tones[word].text, solid(tones[word].fill)
		})
	}
	return s
}
