package workbook

// table is a header and its rows. It gets a sheet of its own.
type table struct {
	name           string
	columns        []column
	rows           int
	frozenColumns  int    // how many stay in view
	printedColumns int    // how many are printed; zero for all
	emptyText      string // shown if there are no rows
	hidden         bool
	isOptional     bool // it gets no sheet if there are no rows
}

// column gives each row's value: a string, a number, a time, a badge, a link, a jump or nil.
type column struct {
	header string
	// width is the most that the column needs. It is narrower if its values are short.
	width   float64
	style   int
	value   func(row int) any
	choices []string // of a drop-down list
	hint    string   // shown with that list
}

// badge is a status word, shown in its colours.
type badge string

// link is text that opens a URL. With an empty URL it is plain text.
type link struct{ text, url string }

// jump is a number that leads to a row of a table in the workbook. LibreOffice would drop a text's line breaks.
type jump struct {
	number int
	sheet  string
	row    int // from 0
}

func (j jump) location() string {
	const firstRow = 2
	return "'" + j.sheet + "'!" + cellName(1, firstRow+min(j.row, rowsPerSheet-1))
}

// numberOrBlank leaves a cell blank for zero.
func numberOrBlank(n int) any {
	if n == 0 {
		return nil
	}
	return n
}

// columnsOf makes the columns of a table that has one row for each item.
type columnsOf[T any] struct {
	items  []T
	styles styles
}

func newColumns[T any](b *book, items []T) columnsOf[T] {
	return columnsOf[T]{items: items, styles: b.styles}
}

func (c columnsOf[T]) column(header string, width float64, style int, value func(T) any) column {
	return column{header: header, width: width, style: style, value: func(row int) any { return value(c.items[row]) }}
}

func (c columnsOf[T]) text(header string, width float64, value func(T) any) column {
	return c.column(header, width, c.styles.text, value)
}

func (c columnsOf[T]) centred(header string, width float64, value func(T) any) column {
	return c.column(header, width, c.styles.centred, value)
}

func (c columnsOf[T]) code(header string, width float64, value func(T) any) column {
	return c.column(header, width, c.styles.code, value)
}

func (c columnsOf[T]) date(header string, value func(T) any) column {
	const width = 14
	return c.column(header, width, c.styles.date, value)
}

func (c columnsOf[T]) input(header string, width float64, value func(T) any) column {
	return c.column(header, width, c.styles.input, value)
}
