package robots

// The statuses are written as numbers so that the package need not import net/http.
const statusTooManyRequests = 429

// ParseResponse returns the rules that follow from the HTTP status and body of
// a request for robots.txt (RFC 9309, section 2.3.1).
//
//   - 2xx: the body is parsed, as by [Parse].
//   - 3xx: everything is allowed. Follow at least five redirects first, as
//     net/http does, and pass the last response.
//   - 4xx, including 401 and 403: there is no file, so everything is allowed.
//   - 429 and 5xx: everything is disallowed. The RFC counts 429 among the 4xx,
//     but Google treats it as a server error.
//   - Any other number: everything is disallowed. Pass 0 if the request failed.
//
// Unless the status is 2xx, the body is ignored, and the file has no text, lines
// or groups. Where everything is allowed, [Verdict.Rule] is nil. Where everything
// is disallowed, it is "Disallow: /" for every agent, even one that ignores "*",
// and [File.Unreachable] is true. In both cases [Verdict.Line] is 0.
func ParseResponse(status int, body string) *File {
	switch {
	case 200 <= status && status <= 299:
		return Parse(body)
	case 300 <= status && status <= 499 && status != statusTooManyRequests:
		return Parse("")
	default:
		return &File{unreachableRules: disallowAll()}
	}
}

// Unreachable reports whether [ParseResponse] disallowed everything because of
// the status. This is usually temporary, so fetch the file again later.
func (f *File) Unreachable() bool { return f.orEmpty().unreachableRules != nil }

func disallowAll() *Ruleset { return wildcardRuleset([]Rule{{Pattern: "/"}}) }
