package sitemap

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// One site's budget. It is checked between files.
const (
	budgetFiles = 500
	budgetBytes = 500 << 20
	budgetTime  = 3 * time.Minute
)

// Outcome is what reading all of a site's sitemaps found. Each sentence in it
// lacks its full stop.
type Outcome struct {
	URLs     int
	Read     []string // the address of each file
	Problems []string // that make the sitemaps invalid
	Doubts   []string // about what could not be read
	Remarks  []string
}

// Walk reads the declared sitemaps and those that their indexes list, and calls
// visit for the pages of each file that arrives whole.
func Walk(ctx context.Context, session *fetch.Session, declared []*url.URL, visit func(page string)) Outcome {
	w := walker{session: session, visit: visit, isIndex: map[string]bool{}}
	for _, u := range declared {
		w.read(ctx, u, nil)
	}
	if w.unread > 0 {
		w.Doubts = append(w.Doubts, fmt.Sprintf("The budget for one site ended after %s and %s, with %s still unread",
			words.Count(len(w.Read), "file"), words.Count(w.URLs, "URL"), words.Count(w.unread, "more file")))
	}
	return w.Outcome
}

type walker struct {
	Outcome
	session *fetch.Session
	visit   func(page string)
	isIndex map[string]bool // has a key for each file read
	bytes   int
	spent   time.Duration
	unread  int
}

func (w *walker) read(ctx context.Context, u, parent *url.URL) {
	name := words.Clip(u.String(), 300)
	isIndex, seen := w.isIndex[u.String()]
	var children []string
	switch {
	case seen:
	case len(w.isIndex) >= budgetFiles || w.bytes >= budgetBytes || w.spent >= budgetTime || ctx.Err() != nil:
		w.unread++
	default:
		isIndex, children = w.fetch(ctx, u, name)
		w.isIndex[u.String()] = isIndex
	}
	// Refusing an index inside an index also ends every cycle.
	if isIndex && parent != nil {
		w.Problems = append(w.Problems, fmt.Sprintf("The index %s lists %s, which is an index itself; Google does not follow that, and it can form a cycle", parent, name))
		return
	}
	for _, child := range children {
		if next := lint.AbsoluteURL(child); next != nil {
			w.read(ctx, next, u)
		} else {
			w.Problems = append(w.Problems, fmt.Sprintf("The index %s lists %s, which is not a valid URL", name, words.Quote(child)))
		}
	}
}

func (w *walker) fetch(ctx context.Context, u *url.URL, name string) (isIndex bool, children []string) {
	var (
		document Document
		entries  []string
	)
	response := w.session.Get(ctx, fetch.Request{
		URL: u, MaxRedirects: 5,
		Read: func(status int, _ http.Header, body io.Reader) bool {
			if entries = entries[:0]; status/100 == 2 {
				document = Parse(body, func(entry string) { entries = append(entries, entry) })
				w.bytes += document.Bytes
			}
			return false
		},
	})
	w.spent += response.Elapsed
	sentence := func(list *[]string, predicate string) { *list = append(*list, "The sitemap "+name+" "+predicate) }
	switch {
	case response.Failure != nil && response.Failure.Absent:
		sentence(&w.Problems, response.Describe())
	case response.Failure != nil || response.TurnedAway():
		sentence(&w.Doubts, response.Describe())
	case response.Status/100 != 2:
		sentence(&w.Problems, response.Describe())
	default:
		w.Read = append(w.Read, u.String())
		if document.Problem != "" {
			sentence(&w.Problems, document.Problem)
		}
		if document.Remark != "" {
			sentence(&w.Remarks, document.Remark)
		}
		if document.IsIndex {
			return true, entries
		}
		w.URLs += len(entries)
		for _, page := range entries {
			w.visit(page)
		}
	}
	return false, nil
}
