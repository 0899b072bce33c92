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
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// CheckURL returns an error unless text is a path or a full http or https URL.
func CheckURL(text string) error {
	lower := strings.ToLower(text[:min(len(text), len("https://"))])
	switch {
	case len(text) > origin.MaxURLLength:
		return fmt.Errorf("%s is longer than the limit of %s bytes for a URL", words.Quote(text), words.Number(origin.MaxURLLength))
	case !strings.HasPrefix(text, "/") && !strings.HasPrefix(lower, "http://") && lower != "https://":
		return fmt.Errorf("%s is not a URL; start a path with /, or a full URL with https://", words.Quote(text))
	}
	return nil
}

// URLs reads key URLs from a list, such as a Search Console export, or a sitemap.
func URLs(path string) ([]string, error) {
	content, err := files.Read(path, MaxFileSize)
	if err != nil {
		return nil, err
	}
	var urls []string
	if ext := extension(path); ext == ".xml" || ext == ".gz" {
		document := sitemap.Parse(bytes.NewReader(content), func(url string) { urls = append(urls, url) })
		if document.IsIndex {
			return nil, errors.New("it is a sitemap index; give one of the sitemaps that it lists")
		} else if document.Problem != "" {
			return nil, errors.New("it " + document.Problem)
		}
		return urls, nil
	}
	want := &column{
		noun: "URL", names: []string{"url", "urls", "page", "pages", "top pages", "landing page", "address", "path", "loc"},
		holds: func(cell string) bool { return CheckURL(cell) == nil },
	}
	l, err := load(path, content, "", want)
	if err != nil {
		return nil, err
	}
	for _, r := range l.data {
		url := want.value(l.table, r, l.index)
		if r.problem != "" {
			return nil, fmt.Errorf("row %d: %s", r.number, r.problem)
		} else if url == "" {
			continue
		} else if err := CheckURL(url); err != nil {
			return nil, fmt.Errorf("row %d: %w", r.number, err)
		}
		urls = append(urls, url)
	}
	return urls, nil
}

// URLLines reads URLs from a stream, one a line.
func URLLines(r io.Reader) (urls []string, err error) {
	content, err := files.ReadAll(files.Decode(r), MaxFileSize)
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return nil, errors.New("it is not UTF-8 text; save it as UTF-8")
	} else if err != nil {
		return nil, err
	}
	number := 0
	for line := range strings.Lines(string(content)) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		} else if err := CheckURL(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		urls = append(urls, line)
	}
	return urls, nil
}
