package accesslog

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

// parseCombined reads a line such as
//
//	[HOST:PORT ]ADDRESS - USER [29/Jan/2025:00:00:13 +0000] "GET /path HTTP/1.1" 200 575 "REFERER" "AGENT"
//
// More fields may follow. The Common Log Format, which ends before the referer, has no User-Agent.
func (r *reader) parseCombined(line string) bool {
	timeEnd := strings.Index(line, `] "`)
	if timeEnd < 0 {
		return false
	}
	before, stamp, _ := strings.CutLast(line[:timeEnd], "[")
	at, hasTime := r.parseStamp(stamp)
	requestLine, rest, hasRequest := cutQuoted(line[timeEnd+len("] "):])
	statusText, rest := cutField(rest)
	status, hasStatus := parseStatus(statusText)
	_, rest = cutField(rest) // the size
	if !hasTime || !hasRequest || !hasStatus {
		return false
	}

	r.request = Request{Time: at, Status: status}
	r.request.Host, r.request.Client = hostAndClient(strings.TrimSuffix(before, " "))
	r.request.setURL(targetOf(requestLine))
	if !strings.HasPrefix(rest, `"`) {
		r.WithoutUserAgent++
		return true
	}
	agent, rest, hasAgent := cutUserAgent(rest)
	r.request.UserAgent = agent
	if rest != "" {
		r.request.Host = cmp.Or(r.request.Host, hostAtEnd(rest))
	}
	return hasAgent
}

func (r *reader) parseStamp(stamp string) (at time.Time, ok bool) {
	if len(stamp) == len("29/Jan/2025:00:00:13 +0000") {
		return r.days.timeAt("02/Jan/2006", stamp[:11], stamp[12:20], stamp[21:])
	}
	at, err := time.Parse(time.RFC3339, stamp)
	return at, err == nil
}

// cutUserAgent takes the quoted fields that follow the size. Some formats leave out the referer.
func cutUserAgent(fields string) (agent, rest string, ok bool) {
	first, rest, hasFirst := cutQuoted(fields)
	mayBeAgent := orEmpty(first) != "" && !strings.HasPrefix(first, "http")
	if !strings.HasPrefix(rest, `"`) {
		return first, rest, hasFirst && mayBeAgent
	}
	second, rest, ok := cutQuoted(rest)
	// Such formats often have the header X-Forwarded-For next.
	switch {
	case !isForwardedFor(second):
		return second, rest, ok
	case mayBeAgent:
		return first, rest, ok
	case orEmpty(second) != "" && strings.HasPrefix(rest, `"`): // it stands between the referer and the agent
		return cutQuoted(rest)
	}
	return "", rest, ok
}

// isForwardedFor reports whether the field is a list of addresses, or is empty.
func isForwardedFor(field string) bool { return strings.Trim(field, "0123456789abcdef.:, -") == "" }

// targetOf returns the URL of a line such as "GET /path HTTP/1.1".
func targetOf(requestLine string) string {
	_, target := cutField(requestLine)
	if withoutVersion, version, found := strings.CutLast(target, " "); found && strings.HasPrefix(version, "HTTP/") {
		target = withoutVersion
	}
	if strings.IndexByte(target, '\\') < 0 {
		return target
	}
	// Servers write unusual bytes as \xHH, as Go does.
	if unescaped, err := strconv.Unquote(`"` + target + `"`); err == nil {
		return unescaped
	}
	return target
}

func cutField(text string) (field, rest string) {
	field, rest, _ = strings.Cut(text, " ")
	return field, rest
}

// cutQuoted returns the content of the quoted field that the text starts with, and the fields after it.
func cutQuoted(text string) (content, rest string, ok bool) {
	if !strings.HasPrefix(text, `"`) {
		return "", "", false
	}
	for start := 1; ; {
		offset := strings.IndexByte(text[start:], '"')
		if offset < 0 {
			return "", "", false
		}
		end := start + offset
		if !endsInEscape(text[start:end]) {
			return text[1:end], strings.TrimPrefix(text[end+1:], " "), true
		}
		start = end + 1
	}
}

func endsInEscape(text string) bool {
	return strings.HasSuffix(text, `\`) && (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1
}

// parseStatus gives zero for a request that got no answer.
func parseStatus(text string) (status int, ok bool) {
	if text == "-" {
		return 0, true
	}
	status, err := strconv.Atoi(text)
	return status, err == nil && 0 <= status && status <= 999
}
