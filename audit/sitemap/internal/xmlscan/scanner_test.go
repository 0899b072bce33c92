package xmlscan_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"

	"github.com/robotsaudit/robotsaudit/audit/sitemap/internal/xmlscan"
)

// document has every kind of token, in each of its forms.
const document = `<?xml version="1.0" encoding="UTF-8"?>` + "\r\n" + `<!DOCTYPE a [<!ENTITY e ">"><!-- < -->]>
<a xmlns="urn:a" xmlns:p='urn:p' xml:lang = "de">
  <p:b p:c="&lt;]]>&#10;" q:d='"' /><!-- a <b> - -->
  <b xmlns="" xmlns:p="urn:q"><p:é>café &amp; &#xE9;&#233; ]] > 😀</p:é ></b>
  <p:b><![CDATA[<a>&]]` + "\r\n\r" + `é]]]><?target data?></p:b
  >
</a>
`

// fragments are what the tests put into a document, to make it wrong in every way or to keep it right.
var fragments = []string{
	"<", ">", "/", "</", "/>", "=", `"`, "'", " ", "\n", "\r", "\r\n", "\t", ":", "-", "--", "?", "!", "1", ";",
	"<a>", "</a>", "<a/>", "<p:a>", "</p:a>", "</p:b>", "</b>", "<xmlns/>", "<xmlns:a/>", "<a:b:c/>", "<:a/>", "<a:/>",
	` a="b"`, ` xmlns="urn:x"`, ` xmlns:p=""`, ` xmlns:xml="x"`, ` xmlns:xmlns="x"`, ` xmlns:q="urn:q"`,
	"&", "&amp;", "&amp", "&quot;", "&apos;", "&gt;", "&nbsp;", "&;", "&#;", "&#x;", "&#0;", "&#13;", "&#+65;",
	"&#X41;", "&#x0x41;", "&#6_5;", "&#xD800;", "&#xFFFE;", "&#x10FFFF;", "&#x110000;", "&#4294967361;",
	"&#00000000000000000000065;", "]", "]]", "]]>", "<![CDATA[", "<![", "<!--", "-->", "<!", "<?", "?>",
	`<?xml version="1.1"?>`, `<?xml encoding="latin1"?>`,
	"\x00", "\x1F", "\x7F", "\xC3", "\xE9", "\xED\xA0\x80", "é", "×", "\u00B7", "\uFEFF", "\uFFFD", "\uFFFE", "\uFFFF",
}

func fromLatin1(r io.Reader) io.Reader { return charmap.ISO8859_1.NewDecoder().Reader(r) }

func describe(kind xmlscan.Kind, value any) string { return fmt.Sprintf("%d %q", kind, value) }

func describeError(err error) string { return fmt.Sprintf("%T %v", err, err) }

// decode describes each token that encoding/xml finds, and then its error.
func decode(r io.Reader) (steps []string) {
	decoder := xml.NewDecoder(r)
	decoder.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		steps = append(steps, label)
		return fromLatin1(r), nil
	}
	for {
		token, err := decoder.Token()
		if err != nil {
			return append(steps, describeError(err))
		}
		switch token := token.(type) {
		case xml.StartElement:
			steps = append(steps, describe(xmlscan.StartTag, token))
		case xml.EndElement:
			steps = append(steps, describe(xmlscan.EndTag, ""))
		case xml.CharData:
			steps = append(steps, describe(xmlscan.Text, token))
		case xml.Comment:
			steps = append(steps, describe(xmlscan.Comment, ""))
		case xml.ProcInst:
			steps = append(steps, describe(xmlscan.Instruction, token.Target))
		case xml.Directive:
			steps = append(steps, describe(xmlscan.Directive, token))
		case nil: // it gives this for an empty CDATA section at the very start
			steps = append(steps, describe(xmlscan.Text, ""))
		}
	}
}

// scan is decode for the scanner.
func scan(r io.Reader) (steps []string) {
	var scanner *xmlscan.Scanner
	scanner = xmlscan.New(r, func(label string) {
		steps = append(steps, label)
		scanner.Recode(fromLatin1)
	})
	for {
		kind, err := scanner.Next()
		switch {
		case err != nil:
			return append(steps, describeError(err))
		case kind == xmlscan.StartTag:
			steps = append(steps, describe(kind, scanner.Element))
		case kind == xmlscan.EndTag, kind == xmlscan.Comment:
			steps = append(steps, describe(kind, ""))
		default:
			steps = append(steps, describe(kind, scanner.Text))
		}
	}
}

// requireAgreement also gives the content byte by byte, so that each token is split between reads.
func requireAgreement(t *testing.T, content string) {
	t.Helper()
	want := decode(strings.NewReader(content))
	require.Equal(t, want, scan(strings.NewReader(content)), "%.1000q", content)
	byteByByte := iotest.OneByteReader(strings.NewReader(content))
	require.Equal(t, want, scan(iotest.DataErrReader(byteByByte)), "%.1000q", content)
}

func TestTheSampleDocumentIsWellFormed(t *testing.T) {
	steps := scan(strings.NewReader(document))
	require.Equal(t, describeError(io.EOF), steps[len(steps)-1])
}

func TestAgreesOnEachCutAndEachInsertion(t *testing.T) {
	for at := range len(document) + 1 {
		requireAgreement(t, document[:at])
		for _, fragment := range fragments {
			content := document[:at] + fragment + document[at:]
			require.Equal(t, decode(strings.NewReader(content)), scan(strings.NewReader(content)), "%q", content)
		}
	}
}

func TestAgreesOnRandomEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		content := document
		for range 1 + random.IntN(4) {
			start := random.IntN(len(content) + 1)
			end := min(start+random.IntN(8), len(content))
			content = content[:start] + fragments[random.IntN(len(fragments))] + content[end:]
		}
		requireAgreement(t, content)
	}
}

func TestAgreesPastTheSizeOfItsBuffers(t *testing.T) {
	long := strings.Repeat("a line &amp; é\n", 5000)
	var manyNames strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&manyNames, "<n%d>\n</n%[1]d>", i)
	}
	for _, content := range []string{
		long,
		"<![CDATA[<" + long + "]]>",
		"<!--<" + long + "-->",
		`<b c="` + long + `"/>`,
		`<?xml encoding="latin1"?>` + long,
		manyNames.String(),
		strings.Repeat(document, 200),
	} {
		for _, end := range []string{"</a>", "</b>", "&x;", "<1/>", ""} {
			requireAgreement(t, "<a>\n"+content+end)
		}
	}
}

func TestPassesOnTheReadersError(t *testing.T) {
	cut := func(at int) io.Reader {
		return io.MultiReader(strings.NewReader(document[:at]), iotest.ErrReader(errors.New("reset")))
	}
	for at := range len(document) + 1 {
		require.Equal(t, decode(cut(at)), scan(cut(at)), at)
	}
}

func FuzzAgreement(f *testing.F) {
	f.Add(document)
	for _, fragment := range fragments {
		f.Add("<a b='c'>" + fragment + "</a>")
	}
	f.Fuzz(requireAgreement)
}
