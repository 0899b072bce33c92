package robots

import "strings"

// Path returns the path and query of a URL as a crawler would send them: no
// fragment; non-ASCII bytes, spaces and controls escaped; escapes in upper
// case; nothing else touched. It allocates only if something must change.
func Path(url string) string {
	url, _, _ = strings.Cut(url, "#")
	if !strings.HasPrefix(url, "/") {
		if scheme, rest, ok := strings.Cut(url, "://"); ok && !strings.ContainsAny(scheme, "/?;") {
			url = rest
		}
		start := strings.IndexAny(url, "/?;")
		if start < 0 {
			return "/"
		}
		if url = url[start:]; url[0] != '/' {
			url = "/" + url
		}
	}
	return Escape(url)
}

// Escape percent-encodes a path or a pattern the way [Path] does.
func Escape(s string) string { return escape(s, true) }

// escape encodes non-ASCII bytes and upper-cases escapes. Google leaves spaces
// and controls in a rule as they are, so that such a rule matches no request.
func escape(s string, controlsToo bool) string {
	const digits = "0123456789ABCDEF"
	var out []byte
	done := 0
	for i := plainLength(s); i < len(s); i++ {
		switch b := s[i]; {
		case b > 0x7F || controlsToo && (b <= ' ' || b == 0x7F):
			out = append(append(out, s[done:i]...), '%', digits[b>>4], digits[b&0xF])
			done = i + 1
		case b == '%' && i+2 < len(s) && isHex(s[i+1]) && isHex(s[i+2]) && max(s[i+1], s[i+2]) >= 'a':
			out = append(append(out, s[done:i]...), strings.ToUpper(s[i:i+3])...)
			done = i + 3
		}
	}
	if out == nil {
		return s
	}
	return string(append(out, s[done:]...))
}

// plainLength returns how many leading bytes surely need no escaping. It tests
// eight bytes at a time, because nearly every rule and URL passes whole.
func plainLength(s string) int {
	const width, ones, highBits = 8, 0x0101010101010101, 0x8080808080808080
	if len(s) < width {
		return 0
	}
	for done := 0; done < len(s); done += width {
		b := s[min(done, len(s)-width):][:width]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// A high bit is set by any byte from DEL up, or up to '%'.
		if (word|(word+ones)|(word-ones*('%'+1)))&highBits != 0 {
			return done
		}
	}
	return len(s)
}

func isHex(b byte) bool {
	return '0' <= b && b <= '9' || 'a' <= b && b <= 'f' || 'A' <= b && b <= 'F'
}
