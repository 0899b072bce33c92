package markdown

import (
	"bufio"
	"io"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// maxSize is the most bytes that a document has. GitHub drops the whole
// summary of a step if it is over 1 MiB, and a step may add some text of its own.
const maxSize = 1_000_000

// kind is what a part is about. If not all parts fit, the kinds that come first are kept.
type kind int

const (
	blocker kind = iota
	finding
	change
	patch
	otherItem
	kindCount
)

var kindNouns = [kindCount][2]string{
	blocker:   {"blocker", "blockers"},
	finding:   {"other finding", "other findings"},
	change:    {"change", "changes"},
	patch:     {"patch", "patches"},
	otherItem: {"other item", "other items"},
}

// document is Markdown that leaves out whole parts to stay within maxSize, and says so.
type document struct {
	top, bottom string
	// elsewhere is a sentence on where the parts that were left out can be found.
	elsewhere string

	heading *heading // of the parts that are added next
	parts   []part
}

// heading is written only if one of its parts is.
type heading struct {
	text   string
	isKept bool
}

type part struct {
	heading *heading
	kind    kind
	text    string
	isKept  bool
}

func (d *document) startSection(text string) { d.heading = &heading{text: text} }

func (d *document) add(k kind, text string) {
	d.parts = append(d.parts, part{heading: d.heading, kind: k, text: text})
}

func (d *document) write(w io.Writer) error {
	leftOut := d.chooseParts()
	out := blockWriter{Writer: bufio.NewWriter(w)}
	out.block(d.top)
	out.block(d.noteOn(leftOut))
	var written *heading
	for _, p := range d.parts {
		if !p.isKept {
			continue
		}
		if p.heading != written {
			out.block(p.heading.text)
			written = p.heading
		}
		out.block(p.text)
	}
	out.block(d.bottom)
	return out.Flush()
}

// chooseParts marks the parts that fit, and returns how many of each kind do not.
func (d *document) chooseParts() (leftOut [kindCount]int) {
	const roomForNote = 1000
	room := maxSize - roomForNote - len(d.top) - len(d.bottom)
	for k := range kindCount {
		for i := range d.parts {
			p := &d.parts[i]
			switch {
			case p.kind != k:
			case p.size() > room:
				leftOut[k]++
			default:
				room -= p.size()
				p.isKept = true
				p.heading.isKept = true
			}
		}
	}
	return leftOut
}

// size is what the part would add to the document.
func (p *part) size() int {
	if p.heading.isKept {
		return len(p.text)
	}
	return len(p.heading.text) + len(p.text)
}

func (d *document) noteOn(leftOut [kindCount]int) string {
	var counts []string
	for k, n := range leftOut {
		if n > 0 {
			counts = append(counts, words.Number(n)+" "+words.Plural(n, kindNouns[k][0], kindNouns[k][1]))
		}
	}
	if len(counts) == 0 {
		return ""
	}
	return "\n**This text is not complete.** To stay under 1 MB, it leaves out " + words.List(counts) + ". " +
		d.elsewhere + "\n\n"
}

// blockWriter joins blocks of text. A line end at the start of a block, or a
// second one at its end, asks for an empty line there. Two such requests give one empty line.
type blockWriter struct {
	*bufio.Writer
	hasText, needsGap bool
}

func (w *blockWriter) block(text string) {
	lines := strings.Trim(text, "\n")
	if lines == "" {
		return
	}
	// Flush reports any failure to write.
	if w.hasText && (w.needsGap || strings.HasPrefix(text, "\n")) {
		_ = w.WriteByte('\n')
	}
	_, _ = w.WriteString(lines + "\n")
	w.hasText = true
	w.needsGap = strings.HasSuffix(text, "\n\n")
}
