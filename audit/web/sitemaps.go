package web

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/sitemap"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// The budget for one site's sitemaps. It is checked between files.
const (
	maxSitemapFiles = 500
	maxSitemapBytes = 500 << 20
	maxSitemapTime  = 3 * time.Minute

	maxSitemapRedirects = 5
)

// Sitemaps is what reading all of a site's sitemaps found.
type Sitemaps struct {
	URLs    int      // the number of pages that they list
	Files   []string // the address of each file that was read
	Faults  []Note   // that make the sitemaps invalid
	Unread  []Note   // about what could not be read
	Remarks []Note   // flaws that search engines may forgive
}

// Note is one observation about a site.
type Note struct {
	Sentence string // without its full stop
	Facts    []any  // the values that the sentence states
}

// Sitemaps reads the declared sitemaps and those that their indexes list. It
// calls visit for the pages of each file that arrives whole.
func (s *Server) Sitemaps(declared []*url.URL, visit func(page string)) Sitemaps {
	w := sitemapWalker{get: s.get, visit: visit, isIndex: map[string]bool{}}
	for _, u := range declared {
		w.walk(u, nil)
	}
	if w.skipped > 0 {
		w.Unread = append(w.Unread, Note{
			Sentence: fmt.Sprintf("The budget for one site ended after %s and %s, with %s still unread",
				words.Count(len(w.Files), "file"), words.Count(w.URLs, "URL"), words.Count(w.skipped, "more file")),
			Facts: []any{len(w.Files), w.URLs, w.skipped},
		})
	}
	return w.Sitemaps
}

type sitemapWalker struct {
	Sitemaps
	get     GetFunc
	visit   func(page string)
	isIndex map[string]bool // has a key for each file that was requested
	bytes   int
	elapsed time.Duration
	skipped int
}

func (w *sitemapWalker) isOverBudget() bool {
	return len(w.isIndex) >= maxSitemapFiles || w.bytes >= maxSitemapBytes || w.elapsed >= maxSitemapTime
}

// walk reads a sitemap and its children. parent is the index that lists it, or nil.
func (w *sitemapWalker) walk(u, parent *url.URL) {
	isIndex, seen := w.isIndex[u.String()]
	var children []string
	switch {
	case seen:
	case w.isOverBudget():
		w.skipped++
	default:
		isIndex, children = w.read(u)
		w.isIndex[u.String()] = isIndex
	}
	// Refusing an index inside an index also ends every cycle.
	if isIndex && parent != nil {
		w.Faults = append(w.Faults, Note{
			Sentence: fmt.Sprintf("The index %s lists %s, which is an index itself; "+
				"Google does not follow that, and it can form a cycle", parent, shortURL(u)),
			Facts: []any{"nested index", parent, u},
		})
		return
	}
	for _, child := range children {
		next := origin.AbsoluteURL(child)
		if next != nil {
			w.walk(next, u)
			continue
		}
		w.Faults = append(w.Faults, Note{
			Sentence: fmt.Sprintf("The index %s lists %s, which is not a valid URL", shortURL(u), words.Quote(child)),
			Facts:    []any{"invalid child", u, child},
		})
	}
}

// read fetches one file. If it is an index, it returns the sitemaps that it lists.
func (w *sitemapWalker) read(u *url.URL) (isIndex bool, children []string) {
	response, document, entries := w.fetch(u)
	note := func(predicate string, facts ...any) Note {
		return Note{Sentence: "The sitemap " + shortURL(u) + " " + predicate, Facts: append([]any{u}, facts...)}
	}
	failed := response.Failure != nil
	hasNoServer := failed && response.Failure.NoServer
	switch {
	case !hasNoServer && (failed || response.IsRefusal()):
		w.Unread = append(w.Unread, note(response.Describe(), response.Facts()...))
		return false, nil
	case hasNoServer || !IsSuccess(response.Status):
		w.Faults = append(w.Faults, note(response.Describe(), response.Facts()...))
		return false, nil
	}

	w.Files = append(w.Files, u.String())
	if document.Problem != "" {
		w.Faults = append(w.Faults, note(document.Problem, document.Problem))
	}
	if document.Remark != "" {
		w.Remarks = append(w.Remarks, note(document.Remark, document.Remark))
	}
	if document.IsIndex {
		return true, entries
	}
	w.URLs += len(entries)
	for _, entry := range entries {
		w.visit(entry)
	}
	return false, nil
}

func (w *sitemapWalker) fetch(u *url.URL) (response *Response, document sitemap.Document, entries []string) {
	response = w.get(Request{
		URL:          u,
		MaxRedirects: maxSitemapRedirects,
		Read: func(status int, _ http.Header, body io.Reader) bool {
			entries = entries[:0] // those of an attempt that failed
			if IsSuccess(status) {
				document = sitemap.Parse(body, func(entry string) { entries = append(entries, entry) })
				w.bytes += document.Bytes
			}
			return false
		},
	})
	w.elapsed += response.Elapsed
	return response, document, entries
}

func shortURL(u *url.URL) string { return words.Clip(u.String(), 300) }
