package standin

import (
	_ "embed"
	"encoding/csv"
	"regexp"
	"strings"
	"sync"
)

// The columns of signs.csv.
const (
	kindColumn = iota
	nameColumn
	statusColumn
	headerColumn
	redirectColumn
	titleColumn
	textColumn
	codeColumn
	sourceColumn
)

//go:embed signs.csv
var table string

var signs = sync.OnceValue(func() []*sign {
	var parsed []*sign
	for _, row := range rows() {
		parsed = append(parsed, parseRow(row))
	}
	return parsed
})

func rows() [][]string {
	reader := csv.NewReader(strings.NewReader(table))
	reader.Comment = '#'
	all, err := reader.ReadAll()
	if err != nil {
		panic("standin: the embedded table is malformed: " + err.Error())
	}
	return all[1:]
}

func parseRow(row []string) *sign {
	s := &sign{onlyOnError: row[statusColumn] == "error", code: strings.Fields(row[codeColumn])}
	if row[kindColumn] == "parking" {
		s.match.Parking = row[nameColumn]
	} else {
		s.match.Firewall = row[nameColumn]
	}
	s.header, s.headerValue, _ = strings.Cut(row[headerColumn], ": ")
	s.redirectDomain, _, _ = strings.Cut(row[redirectColumn], "/")
	s.redirectPath = strings.TrimPrefix(row[redirectColumn], s.redirectDomain)
	if row[titleColumn] != "" {
		s.title = regexp.MustCompile("^(?:" + row[titleColumn] + ")$")
	}
	if row[textColumn] != "" {
		s.text = regexp.MustCompile(row[textColumn])
	}
	return s
}
