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
	"github.com/robotsaudit/robotsaudit/audit/sitemap"
)

var urlColumn = &columnSpec{
	noun:    "URL",
	headers: []string{"url", "urls", "page", "pages", "top pages", "landing page", "address", "path", "loc"},
	isEntry: func(cell string) bool { return origin.CheckURL(cell) == nil },
}

// URLs reads key URLs from a sitemap, or from a list such as a Search Console export.
func URLs(path string) ([]string, error) {
	content, err := files.Read(path, MaxFileSize)
	if err != nil {
		return nil, err
	}
	if ext := extension(path); ext == ".xml" || ext == ".gz" {
		return sitemapURLs(content)
	}
	l, err := load(path, content, "", urlColumn)
	if err != nil {
		return nil, err
	}
	return columnURLs(l)
}

func sitemapURLs(content []byte) ([]string, error) {
	var urls []string
	document := sitemap.Parse(bytes.NewReader(content), func(url string) { urls = append(urls, url) })
	if document.IsIndex {
		return nil, errors.New("it is a sitemap index; give one of the sitemaps that it lists")
	}
	if document.Problem != "" {
		return nil, errors.New("it " + document.Problem)
	}
	return urls, nil
}

func columnURLs(whole *layout) ([]string, error) {
	var urls []string
	for _, section := range whole.sections(urlColumn) {
		for _, row := range section.data {
			url, err := urlInRow(section, row)
			if err != nil {
				return nil, fmt.Errorf("row %d: %w", row.number, err)
			}
			if url != "" {
				urls = append(urls, url)
			}
		}
	}
	return urls, nil
}

// urlInRow returns "" for a row that needs no URL.
func urlInRow(l *layout, row tableRow) (string, error) {
	url := urlColumn.textOrLink(l.table, row, l.column)
	switch {
	case row.problem != nil:
		return "", errors.New(row.problem.Message)
	case !urlColumn.isEntry(url) && row.isTotal():
		return "", nil
	case l.hasExtraCells(row):
		return "", errors.New(extraCellsMessage)
	case url == "":
		return "", nil
	case url == unsavedFormula:
		return "", errors.New(formulaProblem(urlColumn.noun).Message)
	}
	return url, origin.CheckURL(url)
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
		if err := origin.CheckURL(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		urls = append(urls, line)
	}
	return urls, nil
}
