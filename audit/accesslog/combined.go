package accesslog

import (
	"strconv"
	"strings"
)

// parseCombined reads a line such as
//
//	[HOST:PORT ]ADDRESS - USER [29/Jan/2025:00:00:13 +0000] "GET /path HTTP/1.1" 200 575 "REFERER" "AGENT"
//
// More fields may follow. The Common Log Format, which ends before the referer, gives no User-Agent.
func (r *reader) parseCombined(line string) bool {
	const timeLength = len("29/Jan/2025:00:00:13 +0000")
	timeEnd := strings.Index(line, `] "`)
	timeStart := timeEnd - timeLength
	if timeStart < len(" [") || line[timeStart-1] != '[' {
		return false
	}
	stamp := line[timeStart:timeEnd]
	at, hasTime := r.days.timeAt("02/Jan/2006", stamp[:11], stamp[12:20], stamp[21:])
	requestLine, rest, hasRequest := cutQuoted(line[timeEnd+len("] "):])
	statusText, rest := cutField(rest)
	status, hasStatus := parseStatus(statusText)
	_, rest = cutField(rest) // the size
	if !hasTime || !hasRequest || !hasStatus {
		return false
	}

	r.request = Request{Time: at, Status: status}
	r.request.Host, r.request.Client = hostAndClient(line[:timeStart-len(" [")])
	r.request.setURL(targetOf(requestLine))
	if !strings.HasPrefix(rest, `"`) {
		return true
	}
	_, rest, _ = cutQuoted(rest) // the referer
	agent, _, hasAgent := cutQuoted(rest)
	r.request.UserAgent = orEmpty(agent)
	return hasAgent
}

// hostAndClient reads the fields before the time. It starts from their end,
// because syslog and Docker put their own text before a line.
func hostAndClient(fields string) (host, client string) {
	before, _, hasDash := strings.CutLast(strings.TrimSuffix(fields, " -"), " -")
	if !hasDash {
		client, _ = cutField(fields)
		return "", client
	}
	host, client, hasPrefix := strings.CutLast(before, " ")
	if !hasPrefix {
		return "", before
	}
	// A proxy's list of addresses ends with a comma, and nginx calls a server without a name "_".
	isHost := !strings.Contains(host, " ") && !strings.HasSuffix(host, ",") && !strings.HasSuffix(host, ":") &&
		!strings.HasPrefix(host, "_")
	if !isHost {
		return "", client
	}
	return orEmpty(host), client
}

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
