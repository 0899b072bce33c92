package web

import (
	"io"

	"github.com/robotsaudit/robotsaudit/audit/sitemap"
)

// sitemapContent is what one attempt found in a file. It counts only if that attempt succeeds.
type sitemapContent struct {
	document sitemap.Document
	children []string    // the entries of an index
	pages    ListedPages // of this file and all earlier ones
	sample   *fileSample
}

// fetch sets the file's Response. The content is valid only if the file has arrived.
//
// Pages are judged as they arrive, which takes their rules. No other request can be made meanwhile,
// so a file on a twin whose rules are not yet known is left unread, and requested again when they are.
func (w *sitemapWalker) fetch(file *SitemapFile) (content sitemapContent) {
	request := Request{URL: file.URL, MaxRedirects: maxSitemapRedirects, IsCostly: true}
	request.Read = func(answer *Response, body io.Reader) bool {
		if !IsSuccess(answer.Status) || w.lacksRulesFor(answer) {
			return true
		}
		content = w.parse(file, answer, body)
		w.bytes += content.document.Bytes
		// The HTTP client fails on bytes after gzip data, but all the content has come by then.
		return content.document.Has(sitemap.AfterGzip)
	}
	for {
		file.Response = w.server.get(request)
		w.elapsed += file.Response.Elapsed
		if !file.Arrived() || !w.lacksRulesFor(file.Response) {
			return content
		}
		w.rulesOf(OriginOf(file.Response.URL)) // a site has only three twins, so the loop ends
	}
}

// lacksRulesFor reports whether the answer may list pages of the site whose robots.txt is yet to be fetched.
func (w *sitemapWalker) lacksRulesFor(answer *Response) bool {
	servedBy := OriginOf(answer.URL)
	_, isKnown := w.rules[servedBy]
	return !isKnown && !w.Scope.hasOwnFile(servedBy) && w.Scope.isOwnIn(servedBy, servedBy)
}

func (w *sitemapWalker) parse(file *SitemapFile, answer *Response, body io.Reader) sitemapContent {
	var children []string
	counter := w.newPageCounter(file, answer.URL)
	document := sitemap.Parse(body, func(entry sitemap.Entry) {
		if entry.IsSitemap {
			children = append(children, entry.URL)
		} else {
			counter.add(entry.URL)
		}
	})
	return sitemapContent{document: document, children: children, pages: counter.pages, sample: counter.sample}
}
