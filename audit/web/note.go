package web

// Note is one observation about a site.
type Note struct {
	Sentence string // without its full stop
	Facts    []any  // the values that the sentence states
}
