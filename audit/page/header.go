package page

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/markup"
)

func (p *parser) readHeader(header http.Header) {
	for _, value := range header.Values("X-Robots-Tag") {
		for d := range parseDirectives("", value, "its X-Robots-Tag header") {
			p.addDirective(d)
		}
	}
	for _, value := range header.Values("Link") {
		p.Canonicals = append(p.Canonicals, canonicalsInHeader(value)...)
	}
	p.Refresh = quickRefresh(header.Get("Refresh"))
}

var (
	// linkValue is one entry of a Link header (RFC 8288): a URL and its parameters.
	linkValue     = regexp.MustCompile(`<([^>]*)>((?:[^,"]|"[^"]*")*)`)
	linkParameter = regexp.MustCompile(`;\s*([\w*]+)\s*=\s*("[^"]*"|[^;\s]*)`)
)

func canonicalsInHeader(value string) []string {
	var canonicals []string
	for _, link := range linkValue.FindAllStringSubmatch(value, -1) {
		var parameters markup.Attributes
		for _, parameter := range linkParameter.FindAllStringSubmatch(link[2], -1) {
			name, text := strings.ToLower(parameter[1]), strings.Trim(parameter[2], `"'`)
			parameters = append(parameters, markup.Attribute{Name: name, Value: text})
		}
		if isCanonical(parameters) {
			canonicals = append(canonicals, strings.TrimSpace(link[1]))
		}
	}
	return canonicals
}

// isCanonical follows Google, which ignores a canonical that claims to be an alternative version.
func isCanonical(link markup.Attributes) bool {
	return hasRel(link, "canonical") && !slices.ContainsFunc([]string{"hreflang", "lang", "media", "type"}, link.Has)
}

// maxRefreshDelay is the longest wait, in seconds, that still makes a refresh a redirect.
const maxRefreshDelay = 5

// refreshValue follows "shared declarative refresh steps" in the HTML standard.
var refreshValue = regexp.MustCompile(`(?is)^\s*(\d+|\.)[\d.]*(?:\s*[;,]|\s)\s*(?:url\s*=\s*)?(.*)`)

// quickRefresh returns the URL in a value such as "0; url=/en/". It returns "" for a slow refresh or a reload.
func quickRefresh(value string) string {
	match := refreshValue.FindStringSubmatch(value)
	if match == nil {
		return ""
	}
	seconds, _ := strconv.Atoi(match[1]) // "." gives 0, and too many digits give the largest int
	if seconds > maxRefreshDelay {
		return ""
	}
	target := strings.TrimSpace(match[2])
	if strings.HasPrefix(target, `"`) || strings.HasPrefix(target, "'") {
		target, _, _ = strings.Cut(target[1:], target[:1])
	}
	return target
}
