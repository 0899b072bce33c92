package terminal

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// eraseLine moves to the start of the line, and clears it.
const eraseLine = "\r\x1b[K"

// redrawInterval keeps a large run from spending its time on the terminal.
const redrawInterval = 100 * time.Millisecond

// Progress is a line that counts the sites and URLs that are done. It is safe for concurrent use.
type Progress struct {
	out   io.Writer
	total int

	mu                  sync.Mutex
	done                int
	urlsDone, urlsTotal int
	drawnAt             time.Time // zero while nothing is shown
}

// NewProgress starts the line. It shows nothing unless a person is waiting for several sites or for a list of URLs.
func NewProgress(w io.Writer, total int) *Progress {
	if !IsTerminal(w) {
		w = io.Discard
	}
	p := &Progress{out: w, total: total}
	p.draw()
	return p
}

// Step counts one more site.
func (p *Progress) Step() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	// The last sites are the slow ones, and the count must be right while they are awaited.
	const lastSites = 1000
	if p.total-p.done < lastSites || time.Since(p.drawnAt) >= redrawInterval {
		p.draw()
	}
}

// URLs sets how many listed URLs have been requested, and out of how many.
func (p *Progress) URLs(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.urlsDone = done
	p.urlsTotal = total
	if done == total || time.Since(p.drawnAt) >= redrawInterval {
		p.draw()
	}
}

// Erase removes the line. Call it after the last step, before anything else is written.
func (p *Progress) Erase() {
	if !p.drawnAt.IsZero() {
		fmt.Fprint(p.out, eraseLine)
	}
}

func (p *Progress) draw() {
	var counts []string
	if p.total > 1 {
		counts = append(counts, words.Number(p.done)+" of "+words.Count(p.total, "site"))
	}
	if p.urlsTotal > 0 {
		counts = append(counts, words.Number(p.urlsDone)+" of "+words.Count(p.urlsTotal, "URL"))
	}
	if len(counts) == 0 {
		return
	}
	p.drawnAt = time.Now()
	fmt.Fprintf(p.out, "%sAuditing %s", eraseLine, words.List(counts))
}
