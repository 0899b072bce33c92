package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// place is where a cell is. Its row counts from 1 and its column from 0, as in a table.
type place struct{ row, column int }

func parsePlace(name string) (place, error) {
	columnNumber, row, err := excelize.CellNameToCoordinates(name)
	return place{row: row, column: columnNumber - 1}, err
}

// area is a rectangle of cells that are merged, or that have one hyperlink.
type area struct {
	first, last place
	link        string
}

// parseArea reads a reference such as A2 or A2:B5.
func parseArea(reference string) (a area, ok bool) {
	firstName, lastName, isRange := strings.Cut(reference, ":")
	if !isRange {
		lastName = firstName
	}
	first, firstErr := parsePlace(firstName)
	last, lastErr := parsePlace(lastName)
	return area{first: first, last: last}, firstErr == nil && lastErr == nil
}

// areasByColumn has the areas of each column. After sort, they are in order and do not overlap.
type areasByColumn map[int][]area

func (c areasByColumn) add(column int, a area) { c[column] = append(c[column], a) }

// sort drops an area that starts inside another, so that no row is visited twice.
func (c areasByColumn) sort() {
	for column, areas := range c {
		slices.SortStableFunc(areas, func(a, b area) int { return a.first.row - b.first.row })
		kept := areas[:1]
		for _, a := range areas[1:] {
			if a.first.row > kept[len(kept)-1].last.row {
				kept = append(kept, a)
			}
		}
		c[column] = kept
	}
}

func (c areasByColumn) find(cell place) (a area, found bool) {
	areas := c[cell.column]
	index, _ := slices.BinarySearchFunc(areas, cell.row, func(a area, row int) int { return a.last.row - row })
	if index == len(areas) || areas[index].first.row > cell.row {
		return area{}, false
	}
	return areas[index], true
}

// sheetAreas are a sheet's merged cells and hyperlinks.
type sheetAreas struct {
	merged     areasByColumn // each under its first column, which holds the value
	cellLinks  map[place]string
	rangeLinks areasByColumn // each under all its columns
}

func readAreas(book *excelize.File, name string) (*sheetAreas, error) {
	sheet, err := sheetPart(book, name)
	if err != nil {
		return nil, err
	}
	targets, err := sheet.targets()
	if err != nil {
		return nil, err
	}
	areas := &sheetAreas{merged: areasByColumn{}, cellLinks: map[place]string{}, rangeLinks: areasByColumn{}}
	_, afterRows := splitAfterRows(sheet.content())
	err = sheet.eachElement(afterRows, func(e element) {
		a, ok := parseArea(e.attribute("ref"))
		if !ok || a.first.column >= maxColumns || a.last.row < a.first.row {
			return
		}
		switch {
		case e.is("mergeCell"):
			areas.merged.add(a.first.column, a)
		case e.is("hyperlink"):
			a.link = cmp.Or(targets[e.attribute("id")], e.attribute("location"))
			areas.addLink(a)
		}
	})
	areas.merged.sort()
	areas.rangeLinks.sort()
	return areas, err
}

func (s *sheetAreas) addLink(a area) {
	if a.first == a.last {
		s.cellLinks[a.first] = a.link
		return
	}
	for column := a.first.column; column <= min(a.last.column, maxColumns-1); column++ {
		s.rangeLinks.add(column, a)
	}
}

// linkAt prefers a cell's own link. Excel keeps the link of a range when one of its cells gets another.
func (s *sheetAreas) linkAt(cell place) string {
	around, _ := s.rangeLinks.find(cell)
	return cmp.Or(s.cellLinks[cell], around.link)
}

// shownAt returns the cell whose content is shown at a place. That is another one if cells are merged.
func (s *sheetAreas) shownAt(cell place) place {
	if merged, isMerged := s.merged.find(cell); isMerged {
		return merged.first
	}
	return cell
}
