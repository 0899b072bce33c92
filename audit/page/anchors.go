package page

import (
	"bytes"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/markup"
)

// Anchors are the first "a" tags of a page. Few checks need the links in them, so they are kept as they are written.
type Anchors struct {
	tags  []byte
	count int
}

func (a *Anchors) add(tag []byte) {
	const maxTags, maxTagSize, usualTagSize = 120, 4 << 10, 64
	if a.tags == nil {
		a.tags = make([]byte, 0, maxTags*usualTagSize)
	}
	if a.count < maxTags && len(tag) <= maxTagSize && mayLinkToPage(tag) {
		a.tags = append(a.tags, tag...)
		a.count++
	}
}

// mayLinkToPage is false for the buttons of a menu, which could otherwise take all the places.
func mayLinkToPage(tag []byte) bool {
	if bytes.Contains(tag, []byte(` href="#`)) || bytes.Contains(tag, []byte(` href='#`)) {
		return false
	}
	// Nearly every tag has it in lower case, so ToLower, which copies the tag, is seldom needed.
	return bytes.Contains(tag, []byte("href")) || bytes.Contains(bytes.ToLower(tag), []byte("href"))
}

// Links returns those that lead to other pages.
func (a *Anchors) Links() []string {
	var links []string
	var decoder markup.Decoder
	tags := markup.NewScanner(bytes.NewReader(a.tags))
	defer tags.Close()
	for tags.Next() {
		if link := decoder.Attributes(tags.Raw()).Get("href"); link != "" && !strings.HasPrefix(link, "#") {
			links = append(links, link)
		}
	}
	return links
}
