package workbook

import (
	"maps"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const (
	fontFamily = "Calibri"
	dateFormat = "yyyy-mm-dd"
)

const (
	white     = "FFFFFF"
	nearBlack = "1F2937"
	darkGrey  = "5B6573"
	lightGrey = "D9DEE5"
	navy      = "1E3A5F"
	blue      = "1D4E89"
	teal      = "0F6B66"
	paleTeal  = "F2FAF9"
)

// Excel's built-in number formats.
const (
	thousandsFormat = 3
	percentFormat   = 9
	textFormat      = 49
)

// palette is the colours of one status.
type palette struct{ text, fill, chart string }

var (
	errorColours   = palette{text: "A61B1B", fill: "FDE4E4", chart: "D64545"}
	unknownColours = palette{text: "55389E", fill: "ECE6FB", chart: "8466D1"}
	warningColours = palette{text: "7A4B00", fill: "FFF1CF", chart: "E9A820"}
	passColours    = palette{text: "17603A", fill: "DFF3E7", chart: "3C9D68"}
	infoColours    = palette{text: blue, fill: "E3EEFB"}
	neutralColours = palette{text: "4B5563", fill: "EEF0F3", chart: "9AA3AF"}

	// Access is a fact and not a verdict, so it has no red or green.
	openColours    = palette{text: blue, fill: "F4F8FD", chart: "B9D3F0"}
	limitedColours = palette{text: blue, fill: "CFE0F5", chart: "6C9BD2"}
	closedColours  = palette{text: white, fill: "3B5F8A", chart: "28466B"}
)

// siteStatusColours has the colours of each of [result.SiteStatuses].
var siteStatusColours = []palette{errorColours, unknownColours, warningColours, neutralColours, passColours}

// postureColours has the colours of each of [view.PostureWords].
var postureColours = []palette{openColours, limitedColours, closedColours, unknownColours}

var badgeColours = map[badge]palette{
	"Critical": {text: white, fill: errorColours.text},
	"Error":    errorColours,
	"Fail":     errorColours,
	"Unknown":  unknownColours,
	"Warning":  warningColours,
	"Warn":     warningColours,
	"Pass":     passColours,
	"Info":     infoColours,
	"Waived":   neutralColours,

	view.WhatNew:       warningColours,
	view.WhatWorse:     errorColours,
	view.WhatResolved:  passColours,
	view.WhatWithdrawn: neutralColours,
	view.WhatChanged:   infoColours,
	view.WhatScope:     unknownColours,

	"Complies":      passColours,
	"Fails":         errorColours,
	"Not seen":      unknownColours,
	view.NotAudited: neutralColours,
	view.InForce:    infoColours,
	view.EndsSoon:   warningColours,
	view.Expired:    neutralColours,
	view.Ended:      neutralColours,

	"Open":    openColours,
	"Limited": limitedColours,
	"Mixed":   limitedColours,
	"Closed":  closedColours,
	"Blocked": closedColours,
}

// styles holds the IDs of the styles that tables use.
type styles struct {
	header, centredHeader, inputHeader int
	text, centred, code, link, date    int
	strong, alert, jump                int
	input, dateInput                   int
	rates                              map[result.Level]int
	badges                             map[badge]int
}

func (s styles) headerFor(columnStyle int) int {
	switch columnStyle {
	case s.input, s.dateInput:
		return s.inputHeader
	case s.centred:
		return s.centredHeader
	}
	return s.header
}

func (b *book) newStyles() styles {
	s := styles{
		header:        b.newStyle(bold, textColour(white), fill(navy)),
		inputHeader:   b.newStyle(bold, textColour(white), fill(teal)),
		text:          b.newStyle(),
		code:          b.newStyle(monospace),
		link:          b.newStyle(textColour(blue)),
		centred:       b.newStyle(centred),
		centredHeader: b.newStyle(bold, textColour(white), fill(navy), centred),
		date:          b.newStyle(customFormat(dateFormat)),
		// The text format keeps Excel from turning a typed note into a formula or a date.
		input:     b.newStyle(fill(paleTeal), numberFormat(textFormat)),
		dateInput: b.newStyle(fill(paleTeal), customFormat(dateFormat)),
		strong:    b.newStyle(bold),
		alert:     b.newStyle(textColour(errorColours.text)),
		jump:      b.newStyle(centred, textColour(blue), underlined),
		badges:    map[badge]int{},
	}
	rate := func(colours palette) int {
		return b.newStyle(centred, numberFormat(percentFormat), textColour(colours.text), fill(colours.fill))
	}
	s.rates = map[result.Level]int{
		0:                   s.centred,
		result.LevelError:   rate(errorColours),
		result.LevelWarning: rate(warningColours),
		result.LevelPass:    rate(passColours),
	}
	for _, word := range slices.Sorted(maps.Keys(badgeColours)) {
		colours := badgeColours[word]
		s.badges[word] = b.newStyle(centred, bold, textColour(colours.text), fill(colours.fill))
	}
	return s
}

// styleOption is one way in which a style differs from that of a table's text.
type styleOption func(*excelize.Style)

func (b *book) newStyle(options ...styleOption) int {
	style := &excelize.Style{
		Font:      &excelize.Font{Family: fontFamily, Size: 10, Color: nearBlack},
		Alignment: &excelize.Alignment{Horizontal: "left", Vertical: "center", WrapText: true, Indent: 1},
		Border:    []excelize.Border{{Type: "bottom", Color: lightGrey, Style: 1}},
	}
	for _, option := range options {
		option(style)
	}
	id, err := b.NewStyle(style)
	b.keepErr(err)
	return id
}

func bold(s *excelize.Style)       { s.Font.Bold = true }
func underlined(s *excelize.Style) { s.Font.Underline = "single" }
func noBorder(s *excelize.Style)   { s.Border = nil }
func noIndent(s *excelize.Style)   { s.Alignment.Indent = 0 }

func centred(s *excelize.Style) {
	s.Alignment.Horizontal = "center"
	s.Alignment.Indent = 0
}

func monospace(s *excelize.Style) {
	s.Font.Family = "Consolas"
	s.Font.Size = 9
}

// caption is text outside any table. It does not wrap, so it can run across the next cells.
func caption(s *excelize.Style) {
	s.Border = nil
	s.Alignment = &excelize.Alignment{Vertical: "bottom"}
}

func fontSize(points float64) styleOption { return func(s *excelize.Style) { s.Font.Size = points } }
func textColour(rgb string) styleOption   { return func(s *excelize.Style) { s.Font.Color = rgb } }
func fill(rgb string) styleOption         { return func(s *excelize.Style) { s.Fill = solidFill(rgb) } }
func numberFormat(id int) styleOption     { return func(s *excelize.Style) { s.NumFmt = id } }
func customFormat(f string) styleOption   { return func(s *excelize.Style) { s.CustomNumFmt = &f } }

func solidFill(rgb string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{rgb}}
}
