package sitemap

import (
	"fmt"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Kind is a kind of flaw. Each has its own remedy.
type Kind string

// The kinds of flaw.
const (
	Blank       Kind = "blank" // no content at all
	NoEntries   Kind = "no entries"
	WebPage     Kind = "web page"
	NotASitemap Kind = "not a sitemap"
	DamagedGzip Kind = "damaged gzip"
	Malformed   Kind = "malformed"
	TooLarge    Kind = "too large"
	TooDeep     Kind = "too deep" // past a limit of this parser, not of the protocol

	NotUTF8          Kind = "not UTF-8"
	FalseEncoding    Kind = "false encoding"
	NeedlessEncoding Kind = "needless encoding" // another one is declared, but all is ASCII

	WrongNamespace   Kind = "wrong namespace"
	UndeclaredPrefix Kind = "undeclared prefix"
	MisplacedTag     Kind = "misplaced tag" // one that holds URLs
	UnknownTag       Kind = "unknown tag"

	NoLocation  Kind = "no location"
	RelativeURL Kind = "relative URL"
	InvalidURL  Kind = "invalid URL"
	BadDate     Kind = "bad date"
	BadHint     Kind = "bad hint" // in changefreq or priority

	LeadingSpace Kind = "leading space"
	AfterXML     Kind = "after XML"
	AfterGzip    Kind = "after gzip"
)

// Flaw is one way in which a file breaks the protocol.
type Flaw struct {
	Kind Kind
	Text string // worded to follow the file's name in a sentence
}

// newFlaw quotes the values, because they are the file's own text.
func newFlaw(kind Kind, format string, values ...string) *Flaw {
	quoted := make([]any, len(values))
	for i, value := range values {
		quoted[i] = words.Quote(value)
	}
	return &Flaw{Kind: kind, Text: fmt.Sprintf(format, quoted...)}
}

// Has reports whether the file has a flaw of this kind.
func (d *Document) Has(kind Kind) bool {
	return slices.ContainsFunc(d.Flaws, func(flaw *Flaw) bool { return flaw.Kind == kind })
}

// note records a flaw after which the reading goes on.
func (p *parser) note(kind Kind, format string, values ...string) {
	if !p.document.Has(kind) {
		p.document.Flaws = append(p.document.Flaws, newFlaw(kind, format, values...))
	}
}
