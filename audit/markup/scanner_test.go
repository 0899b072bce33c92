package markup_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/robotsaudit/robotsaudit/audit/markup"
)

var pieces = []string{
	"<", ">", "</", "/", "=", `"`, "'", " ", "\n", "\x00", "a", "é", "-", "!", "&amp;", "&copy=",
	"<a", "<A href", "<p>", "</p", `<meta name=robots content="noindex">`, "<br/>",
	"<?", "<!", "<!doctype", "<![CDATA[",
	"<!--", "-->", "--!>", "<script>", "<SCRIPT", "</script>", "</ScRiPt", "<script/>", "<style>", "</style>",
	"<title>", "</title", "<textarea>", "</textarea>", "<noscript>", "</noscript>", "<iframe>", "</iframe>", "<xmp>",
	"<plaintext>", "<svg>", "<averyveryverylongname",
}

// referenceTags lists each tag with its offset and attributes, by the tokenizer of x/net.
func referenceTags(text string) (tags []string) {
	tokens := html.NewTokenizer(strings.NewReader(text))
	for offset := 0; ; {
		kind := tokens.Next()
		length := len(tokens.Raw())
		switch token := tokens.Token(); kind {
		case html.ErrorToken:
			return tags
		case html.EndTagToken:
			tags = append(tags, fmt.Sprint(offset, length, "end"))
		case html.StartTagToken, html.SelfClosingTagToken:
			var attributes markup.Attributes
			for _, a := range token.Attr {
				value := strings.ToValidUTF8(strings.TrimSpace(a.Val), "\uFFFD")
				attributes = append(attributes, markup.Attribute{Name: a.Key, Value: value})
			}
			name := token.DataAtom.String()
			if len(name) > 16 { // no element has such a name
				name = ""
			}
			tags = append(tags, fmt.Sprint(offset, length, name, attributes))
		}
		offset += length
	}
}

// referenceFault matches where x/net departs from the standard: at such a "<" it forgets a script's comment.
var referenceFault = regexp.MustCompile(`(?is)<script.*<!--.*<[^a-z/].*script`)

func TestAScriptMayWriteAScriptWithinAComment(t *testing.T) {
	const content = `<!-- if (a < 1) write("<script></script>") -->`
	scanner := markup.NewScanner(strings.NewReader("<script>" + content + "</script>"))
	scanner.Next()
	scanner.Next()
	require.Equal(t, content, string(scanner.Raw()))
}

func requireAgreement(t *testing.T, text string) {
	t.Helper()
	if referenceFault.MatchString(text) {
		return
	}
	scanner := markup.NewScanner(iotest.HalfReader(strings.NewReader(text)))
	defer scanner.Close()
	var decoder markup.Decoder
	var tags []string
	offset := 0
	for scanner.Next() {
		length := len(scanner.Raw())
		switch scanner.Kind {
		case markup.EndTag:
			tags = append(tags, fmt.Sprint(offset, length, "end"))
		case markup.StartTag:
			tags = append(tags, fmt.Sprint(offset, length, scanner.Name().String(), decoder.Attributes(scanner.Raw())))
		}
		offset += length
	}
	require.Equal(t, len(text), offset)
	require.Equal(t, referenceTags(text), tags, "%q", strings.TrimLeft(text, "x"))
}

func TestAgreesWithTheReferenceTokenizer(t *testing.T) {
	random := rand.New(rand.NewPCG(9309, 0))
	for i := range 30_000 {
		var text strings.Builder
		if i%20 == 0 { // this puts the end of the scanner's buffer within the pieces
			text.WriteString(strings.Repeat("x", 16<<10-random.IntN(40)))
		}
		for range random.IntN(16) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		requireAgreement(t, text.String())
	}
}

func TestATokenMayBeLongerThanTheBuffer(t *testing.T) {
	long := strings.Repeat("<b>", 40_000)
	requireAgreement(t, `<p title="`+long+`"><!--`+long+"--><script>"+long+"</script><meta a=b>")
}

// FuzzScanner takes each byte below a limit as one of the pieces, so that it reaches every state.
func FuzzScanner(f *testing.F) {
	f.Add([]byte("<a href='>'>\x1d\x1a\x1d\x1f\x1b\x1f"))
	f.Fuzz(func(t *testing.T, input []byte) {
		var text strings.Builder
		for _, b := range input {
			if int(b) < len(pieces) {
				text.WriteString(pieces[b])
			} else {
				text.WriteByte(b)
			}
		}
		requireAgreement(t, text.String())
	})
}
