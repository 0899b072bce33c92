package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/sitemap"
)

var urlColumn = &columnSpec{
	noun:      "URL",
	headers:   []string{"url", "urls", "page", "pages", "top pages", "landing page", "address", "path", "loc"},
	isEntry:   func(cell string) bool { return origin.CheckURL(cell) == nil },
	holdsURLs: true,
}

// URLColumns reads key URLs from a sitemap, or from a list such as a Search Console export. It returns
// the columns that may hold a site's URLs, the likeliest first. The source's labels are not used.
func URLColumns(source Source) ([]*policy.URLColumn, error) {
	path, content, err := readUnzipped(source.Path)
	if err != nil {
		return nil, err
	}
	if ext := extension(path); ext == ".xml" || ext == ".gz" {
		return sitemapColumn(source, content)
	}
	spec := urlColumn.named(source.Column)
	l, err := load(path, content, source.Sheet, spec)
	if err != nil {
		return nil, err
	}
	columns := readURLColumns(l, spec)
	if len(columns) == 1 && columns[0].Err != nil {
		return nil, columns[0].Err
	}
	return columns, nil
}

// URLs returns the URLs of a file as they are listed: those in the column
// that holds the site's URLs, or else in the likeliest one. The site may be zero.
func URLs(path string, site origin.Origin) ([]string, error) {
	columns, err := URLColumns(Source{Path: path})
	if err != nil {
		return nil, err
	}
	list := policy.URLList{Columns: columns}
	column := list.ColumnFor(site)
	if column.Err != nil {
		return nil, column.Err
	}
	urls := make([]string, len(column.URLs()))
	for i, u := range column.URLs() {
		urls[i] = u.URL
	}
	return urls, nil
}

func sitemapColumn(source Source, content []byte) ([]*policy.URLColumn, error) {
	if source.Sheet != "" || source.Column != "" {
		return nil, errors.New(`a sitemap has no sheets or columns; remove "sheet" and "column"`)
	}
	column := &policy.URLColumn{}
	document := sitemap.Parse(bytes.NewReader(content), func(entry sitemap.Entry) { column.Add(entry.URL, 0) })
	if document.IsIndex {
		return nil, errors.New("it is a sitemap index; give one of the sitemaps that it lists")
	}
	if document.Problem != "" {
		return nil, errors.New("it " + document.Problem)
	}
	return []*policy.URLColumn{column}, nil
}

// URLLines reads one URL from each line of a stream. It skips empty lines and comments.
func URLLines(r io.Reader) (urls []string, err error) {
	content, err := files.ReadAll(files.Decode(r), MaxFileSize)
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return nil, errors.New("it is not UTF-8 text; save it as UTF-8")
	}
	if err != nil {
		return nil, err
	}
	number := 0
	for line := range strings.Lines(string(content)) {
		number++
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if number > maxRows {
			return nil, errTooManyRows
		}
		if err := origin.CheckURL(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		urls = append(urls, line)
	}
	return urls, nil
}
