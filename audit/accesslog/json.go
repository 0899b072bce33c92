package accesslog

import (
	"bufio"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// jsonEntry has the fields of all the JSON formats. One entry fills those of one format.
type jsonEntry struct {
	// Cloudflare Logpush
	ClientIP               string
	ClientRequestHost      string
	ClientRequestURI       string
	ClientRequestUserAgent string
	EdgeResponseStatus     *int // the owner chooses the fields
	EdgeStartTimestamp     jsontext.Value

	// Caddy
	TS      jsontext.Value `json:"ts"`
	Logger  string         `json:"logger"`
	Status  int            `json:"status"`
	Request struct {
		ClientIP string `json:"client_ip"`
		RemoteIP string `json:"remote_ip"`
		Host     string `json:"host"`
		URI      string `json:"uri"`
		Headers  struct {
			UserAgent []string `json:"User-Agent"`
		} `json:"headers"`
	} `json:"request"`

	// Vercel
	Timestamp jsontext.Value `json:"timestamp"`
	RequestID string         `json:"requestId"`
	Proxy     struct {
		ClientIP   string   `json:"clientIp"`
		Host       string   `json:"host"`
		Path       string   `json:"path"`
		StatusCode int      `json:"statusCode"`
		UserAgent  []string `json:"userAgent"`
	} `json:"proxy"`
}

// lenient lets a line hold whatever bytes a client has sent.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

func (r *reader) parseJSON(text []byte) outcome {
	var e jsonEntry
	if err := json.Unmarshal(text, &e, lenient); err != nil {
		return unreadable
	}
	var stamp jsontext.Value
	var target string
	switch {
	case e.ClientRequestURI != "" && e.EdgeResponseStatus != nil:
		stamp, target = e.EdgeStartTimestamp, e.ClientRequestURI
		r.request = Request{
			Host:      e.ClientRequestHost,
			Client:    e.ClientIP,
			Status:    *e.EdgeResponseStatus,
			UserAgent: e.ClientRequestUserAgent,
		}
	case e.Request.URI != "":
		if strings.HasPrefix(e.Logger, "http.log.error") {
			return isRepeat
		}
		stamp, target = e.TS, e.Request.URI
		r.request = Request{
			Host:      e.Request.Host,
			Client:    cmp.Or(e.Request.ClientIP, e.Request.RemoteIP),
			Status:    e.Status,
			UserAgent: cmp.Or(e.Request.Headers.UserAgent...),
		}
	case e.Proxy.Path != "":
		// Vercel writes an entry for each line that a function prints while it answers.
		if e.RequestID != "" && e.RequestID == r.lastRequestID {
			return isRepeat
		}
		r.lastRequestID = e.RequestID
		stamp, target = e.Timestamp, e.Proxy.Path
		r.request = Request{
			Host:      e.Proxy.Host,
			Client:    e.Proxy.ClientIP,
			Status:    max(0, e.Proxy.StatusCode),
			UserAgent: cmp.Or(e.Proxy.UserAgent...),
		}
	}
	at, hasTime := parseTimestamp(strings.Trim(string(stamp), `"`))
	if !hasTime {
		return unreadable
	}
	r.request.Time = at
	r.request.setURL(target)
	return isRequest
}

// timeLayouts are RFC 3339, and the other forms that Caddy can be set to write.
var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006/01/02 15:04:05", "02/Jan/2006:15:04:05 -0700",
}

// parseTimestamp takes a date as text, or Unix time in any unit from seconds to nanoseconds.
func parseTimestamp(text string) (at time.Time, ok bool) {
	// In seconds this is the year 5138, and in milliseconds 1973.
	const maxSeconds, maxNanoseconds = 1e11, 1e20
	if number, err := strconv.ParseFloat(text, 64); err == nil && 0 < number && number < maxNanoseconds {
		for number >= maxSeconds {
			number /= 1000
		}
		return time.Unix(int64(number), 0), true
	}
	for _, layout := range timeLayouts {
		if at, err := time.Parse(layout, text); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}

var jsonArrayStart = regexp.MustCompile(`^\s*\[\s*[{\]]`)

func startsJSONArray(text *bufio.Reader) bool {
	const enough = 64
	start, _ := text.Peek(enough) // an error comes again with the next read
	return jsonArrayStart.Match(start)
}

// readJSONArrays counts each entry as a line. Vercel sends one array after another.
func (r *reader) readJSONArrays(text io.Reader) error {
	decoder := jsontext.NewDecoder(text, lenient)
	for {
		if decoder.PeekKind() == '{' {
			entry, err := decoder.ReadValue()
			if err != nil {
				return err
			}
			r.count(r.parseJSON(entry))
			continue
		}
		_, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}
