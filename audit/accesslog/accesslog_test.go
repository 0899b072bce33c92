package accesslog_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/robotsaudit/robotsaudit/audit/accesslog"
)

const (
	agent    = "Mozilla/5.0 (compatible; GPTBot/1.3)"
	combined = `192.0.2.1 - - [29/Jan/2025:01:00:13 +0100] "GET /a?b=c HTTP/1.1" 403 575 "-" "` + agent + `"`
	vercel   = `{"requestId":"r1","timestamp":1738108813000,"proxy":{"clientIp":"192.0.2.1","host":"a.test",` +
		`"path":"/a?b=c","statusCode":403,"userAgent":["` + agent + `"]}}`
	cloudflare = `{"ClientIP":"192.0.2.1","ClientRequestHost":"a.test","ClientRequestURI":"/a?b=c",` +
		`"ClientRequestUserAgent":"` + agent + `","EdgeResponseStatus":403,"EdgeStartTimestamp":%s}`
	caddy = `{"logger":"http.log.%s","ts":%s,"status":403,"request":{"remote_ip":"192.0.2.1","host":"a.test",` +
		`"uri":"/a?b=c","headers":{"User-Agent":["` + agent + `"]}}}`
	balancer = `2025-01-29T00:00:13.186641Z app/lb/50dc 192.0.2.1:2817 10.0.0.1:80 0.0 0.0 0.0 403 200 34 366 ` +
		`"GET https://a.test:443/a?b=c HTTP/1.1" "` + agent + `" - -`
)

// formats has one and the same request in each format, and the host that it names.
var formats = map[string]struct{ log, host string }{
	"combined":        {log: combined},
	"more fields":     {log: combined + ` "198.51.100.1" rt=0.2`},
	"with a user":     {log: strings.Replace(combined, "- - ", "- ann smith ", 1)},
	"vhost_combined":  {log: "a.test:443 " + combined, host: "a.test:443"},
	"through syslog":  {log: "Jan 29 01:00:13 web-1 nginx[12]: " + combined},
	"through Docker":  {log: "web-1  | " + combined},
	"through kubectl": {log: "2025-01-29T00:00:13.5Z " + combined},
	"behind a proxy":  {log: strings.Replace(combined, " - - ", " 10.0.0.1 - - ", 1)},
	"no referer":      {log: strings.Replace(combined, `"-" `, "", 1) + ` "198.51.100.1"`},
	"ISO time": {
		log: strings.Replace(combined, "29/Jan/2025:01:00:13 +0100", "2025-01-29T01:00:13+01:00", 1),
	},
	"host second":        {log: strings.Replace(combined, " - - ", " a.test - ", 1), host: "a.test"},
	"host third":         {log: strings.Replace(combined, " - - ", " - example.com ", 1), host: "example.com"},
	"a user's name":      {log: strings.Replace(combined, " - - ", " - first.last ", 1)},
	"a proxy's header":   {log: strings.Replace(combined, `"-"`, `"-" "198.51.100.1"`, 1)},
	"host last":          {log: combined + " upstream_host=b.test host=a.test", host: "a.test"},
	"Amplify":            {log: combined + ` "-" "a.test" sn="b.test" rt=0.1`, host: "a.test"},
	"a nameless server":  {log: "_ " + combined},
	"a list of proxies":  {log: "198.51.100.1, " + combined},
	"quotes in referer":  {log: strings.Replace(combined, `"-"`, `"http://x.test/\" \\"`, 1)},
	"a full URL":         {log: strings.Replace(combined, "/a?", "http://a.test/a?", 1), host: "a.test"},
	"load balancer":      {log: "h2 " + balancer, host: "a.test:443"},
	"classic balancer":   {log: balancer, host: "a.test:443"},
	"Cloudflare":         {log: fmt.Sprintf(cloudflare, "1738108813"), host: "a.test"},
	"Cloudflare in ns":   {log: fmt.Sprintf(cloudflare, "1738108813500000000"), host: "a.test"},
	"Cloudflare as text": {log: fmt.Sprintf(cloudflare, `"2025-01-29T00:00:13Z"`), host: "a.test"},
	"Caddy":              {log: fmt.Sprintf(caddy, "access", "1738108813.52"), host: "a.test"},
	"Caddy as text":      {log: fmt.Sprintf(caddy, "access", `"2025-01-29T01:00:13.000+0100"`), host: "a.test"},
	"Caddy with an error": {
		log:  fmt.Sprintf(caddy+"\n"+caddy, "error", "1738108813", "access", "1738108813"),
		host: "a.test",
	},
	"Vercel":          {log: vercel + "\n" + vercel, host: "a.test"},
	"Vercel's arrays": {log: "[\n  " + vercel + ",\n" + vercel + "\n]\n[]", host: "a.test"},
	"IIS, with columns that change": {
		log: "#Software: IIS\n#Fields: date time c-ip\n" +
			"#Fields: date time cs-uri-stem cs-uri-query c-ip cs(User-Agent) cs(Referer) sc-status\n" +
			"2025-01-29 00:00:13 /a b=c 192.0.2.1 Mozilla/5.0+(compatible;+GPTBot/1.3) - 403",
	},
	"CloudFront": {
		log: "#Version: 1.0\n" +
			"#Fields: date time c-ip cs(Host) cs-uri-stem sc-status cs(User-Agent) cs-uri-query x-host-header\n" +
			"2025-01-29\t00:00:13\t192.0.2.1\td1.cloudfront.net\t/a\t403\t" +
			"Mozilla/5.0%20(compatible;%20GPTBot/1.3)\tb=c\ta.test",
		host: "a.test",
	},
}

func read(t *testing.T, log io.Reader) (requests []accesslog.Request, counts accesslog.Counts) {
	t.Helper()
	counts, err := accesslog.Read(log, func(r *accesslog.Request) { requests = append(requests, *r) })
	require.NoError(t, err)
	return requests, counts
}

func gzipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	fmt.Fprint(writer, text)
	writer.Close()
	return packed.String()
}

func TestEveryFormatGivesTheSameRequestHoweverItIsSaved(t *testing.T) {
	for name, format := range formats {
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(format.log)
		require.NoError(t, err)
		windows := "\uFEFF" + strings.ReplaceAll(format.log+"\n\n", "\n", "\r\n")
		for _, saved := range []string{format.log, windows, utf16, gzipped(format.log)} {
			requests, counts := read(t, iotest.HalfReader(strings.NewReader(saved)))
			require.Len(t, requests, 1, name)
			r := requests[0]
			assert.Zero(t, counts.Unreadable, name)
			assert.Equal(t, "2025-01-29T00:00:13Z", r.Time.UTC().Format(time.RFC3339), name)
			assert.Equal(t, []any{format.host, "192.0.2.1", "/a?b=c", 403, agent},
				[]any{r.Host, r.Address().String(), r.URL, r.Status, r.UserAgent}, name)
		}
	}
}

func TestOddRequestsAreStillLines(t *testing.T) {
	for request, url := range map[string]string{
		`-`:                         "",
		`\x16\x03\x01`:              "",
		`OPTIONS * HTTP/1.0`:        "",
		`GET /caf\xC3\xA9 HTTP/2.0`: "/café",
		`GET /a b HTTP/1.1`:         "/a b",
		`GET /\"a\" HTTP/1.1`:       `/"a"`,
		`GET /old`:                  "/old",
	} {
		requests, _ := read(t, strings.NewReader(strings.Replace(combined, "GET /a?b=c HTTP/1.1", request, 1)))
		require.Len(t, requests, 1, request)
		assert.Equal(t, url, requests[0].URL)
	}
}

func TestUnreadableLinesAreCountedOnceAndHideNoOthers(t *testing.T) {
	bad := []string{
		"hello",
		"{broken",
		`{"level":"info"}`,
		strings.TrimSuffix(combined, `"`),
		strings.Replace(combined, "01:00", "25:00", 1),
		strings.Replace(combined, "Jan", "Jän", 1),
		strings.Repeat("x", 1<<20),
	}
	requests, counts := read(t, strings.NewReader(strings.Join(bad, "\n"+combined+"\n")))
	assert.Len(t, requests, len(bad)-1)
	assert.Equal(t, accesslog.Counts{Lines: 2*len(bad) - 1, Unreadable: len(bad)}, counts)
}

func TestAGzippedLogThatIsCutShortIsAnError(t *testing.T) {
	packed := gzipped(strings.Repeat(combined+"\n", 100))
	_, err := accesslog.Read(strings.NewReader(packed[:len(packed)-10]), func(*accesslog.Request) {})
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
}

func FuzzRead(f *testing.F) {
	for _, format := range formats {
		f.Add(format.log)
	}
	f.Add(gzipped(combined))
	f.Fuzz(func(t *testing.T, log string) {
		requests := 0
		counts, _ := accesslog.Read(strings.NewReader(log), func(r *accesslog.Request) {
			requests++
			r.Address()
			assert.True(t, r.URL == "" || r.URL[0] == '/', r.URL)
		})
		assert.LessOrEqual(t, requests+counts.Unreadable, counts.Lines)
	})
}
