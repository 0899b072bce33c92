package robots

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots/internal/catalogue"
)

// This file finds a crawler's name in a User-Agent header. A header is a list
// of products, such as "Googlebot/2.1", with comments in parentheses. Many
// crawlers copy a browser's header and add their own product to it.

// browserWords are the words that browsers send, in lower case.
var browserWords = wordSet(`
	mozilla compatible applewebkit khtml gecko trident presto version mobile build wv
	chrome chromium crios headlesschrome safari firefox fxios edg edga edge edgios opera opr
	samsungbrowser ucbrowser vivaldi yabrowser`)

// platformWords start a comment that describes a device, in lower case.
var platformWords = wordSet("android blackberry cros ipad iphone ipod linux macintosh msie windows x11")

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// crawlerName returns the name of the crawler that sends the header, or "" for a browser.
func crawlerName(header string) string {
	header = trim(header)
	if isKnownCrawler(header) {
		return header
	}
	names := productNames(header)
	if len(names) == 0 {
		if isBareName(header) {
			return header
		}
		return ""
	}
	// The first product is the sender, unless the header imitates a browser or a phone.
	if strings.HasPrefix(header, names[0]) && !strings.Contains(header, "compatible;") {
		return names[0]
	}
	if i := slices.IndexFunc(names, looksLikeCrawler); i >= 0 {
		return names[i]
	}
	return names[0]
}

func isKnownCrawler(name string) bool {
	_, known := catalogue.Index(name)
	return known
}

func looksLikeCrawler(name string) bool {
	lower := strings.ToLower(name)
	for _, hint := range []string{"bot", "spider", "crawl"} {
		if strings.Contains(lower, hint) {
			return true
		}
	}
	return isKnownCrawler(name)
}

// productNames returns the names in a header that could be a crawler's, in order.
func productNames(header string) []string {
	var parser headerParser
	for header != "" {
		var word string
		word, header = cutWord(header)
		parser.read(word)
	}
	parser.endName(false)
	return parser.names
}

const (
	headerSpaces      = " \t\r\n"
	headerPunctuation = "();,"
)

// cutWord splits off the first word or punctuation mark of text, which must not be empty.
func cutWord(text string) (word, rest string) {
	end := max(1, indexAnyOrEnd(text, headerSpaces+headerPunctuation))
	if strings.Contains(text[:end], "://") {
		// A URL may contain commas and semicolons.
		end = indexAnyOrEnd(text, headerSpaces+")")
	}
	return text[:end], strings.TrimLeft(text[end:], headerSpaces)
}

func indexAnyOrEnd(s, chars string) int {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return i
	}
	return len(s)
}

// headerParser joins words into names. A name may have several words, as "Sogou web spider" has.
type headerParser struct {
	names []string
	words []string // of the name that is being read

	inComment  bool
	inPlatform bool // in a comment that describes a device
	afterLike  bool // the last word was "like", as in "like Gecko"
}

func (p *headerParser) read(word string) {
	name, _, hasVersion := strings.Cut(word, "/")
	name = strings.TrimRight(name, "+")
	lower := strings.ToLower(name)
	startsName := len(p.words) == 0
	afterLike := p.afterLike
	p.afterLike = lower == "like"

	switch {
	case word == "(" || word == ")":
		p.endName(false)
		p.inComment = word == "("
		p.inPlatform = p.inPlatform && p.inComment
	case word == ";" || word == "," || name == "" || isContact(word) || isVersion(word):
		p.endName(false)
	case p.afterLike || afterLike:
		// "like TwitterBot" names another crawler than the sender.
		p.endName(false)
	case startsName && browserWords[lower]:
		// Not part of any crawler's name.
	case startsName && p.inComment && platformWords[lower]:
		p.inPlatform = true
	default:
		p.words = append(p.words, name)
		if hasVersion {
			p.endName(true)
		}
	}
}

func (p *headerParser) endName(hasVersion bool) {
	if len(p.words) == 0 {
		return
	}
	name := strings.Join(p.words, " ")
	// In the description of a device, most text is a model such as "CUBOT X30".
	isProduct := hasVersion && len(p.words) == 1
	if !p.inPlatform || isProduct || isKnownCrawler(name) {
		p.names = append(p.names, name)
	}
	p.words = p.words[:0]
}

// isContact reports whether the word is a web or e-mail address.
func isContact(word string) bool {
	return strings.ContainsAny(word, ":@") || strings.HasPrefix(word, "+") || strings.HasPrefix(word, "www.")
}

// isVersion reports whether the word is a number such as "1.0" or "v2".
func isVersion(word string) bool {
	number := strings.TrimPrefix(word, "v")
	return number != "" && strings.Trim(number, "0123456789.") == ""
}
