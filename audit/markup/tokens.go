package markup

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

// The functions of this file follow section 13.2.5 of the HTML standard. Each
// takes text that starts with its token, and returns the token's length or incomplete.

// incomplete is the length of a token that does not end within the text.
const incomplete = -1

var (
	isSpace  = byteSet(" \t\n\f\r")
	endsName = byteSet(" \t\n\f\r/>")
)

func byteSet(members string) (set [256]bool) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

func toLower(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b + 'a' - 'A'
	}
	return b
}

func isLetter(b byte) bool { return toLower(b)-'a' < 26 }

// startsMarkup reports whether the byte after a "<" makes that more than text.
func startsMarkup(b byte) bool { return isLetter(b) || b == '/' || b == '!' || b == '?' }

func measureToken(text []byte) (kind Kind, length int) {
	const shortestMarkup = len("<a>")
	switch {
	case len(text) < 2 || text[0] != '<' || !startsMarkup(text[1]):
		return Text, textLength(text)
	case isLetter(text[1]):
		return StartTag, tagLength(text)
	case text[1] == '/' && len(text) < shortestMarkup:
		return Text, incomplete
	case text[1] == '/' && isLetter(text[2]):
		return EndTag, tagLength(text)
	case bytes.HasPrefix(text, []byte("<!--")):
		return Other, commentLength(text)
	}
	return Other, after(text, 0, '>')
}

// after returns the offset that follows the first b from start on.
func after(text []byte, start int, b byte) int {
	offset := bytes.IndexByte(text[start:], b)
	if offset < 0 {
		return incomplete
	}
	return start + offset + 1
}

func textLength(text []byte) int {
	for i := 0; ; {
		i = after(text, i, '<')
		if i == incomplete || i == len(text) {
			return incomplete
		}
		if startsMarkup(text[i]) {
			return i - 1
		}
	}
}

// tagLength must follow the attributes, because a ">" in a quoted value does not end the tag.
func tagLength(text []byte) int {
	i := len("<a")
	for i < len(text) && !endsName[text[i]] {
		i++
	}
	// Without a name before it, "=" starts a name and not a value.
	hasName := false
	for i != incomplete && i < len(text) {
		switch b := text[i]; {
		case b == '>':
			return i + 1
		case b == '=' && hasName:
			i = valueEnd(text, i+1)
			hasName = false
			continue
		case b == '/':
			hasName = false
		case !isSpace[b]:
			hasName = true
		}
		i++
	}
	return incomplete
}

// valueEnd returns the offset that follows an attribute's value.
func valueEnd(text []byte, i int) int {
	for i < len(text) && isSpace[text[i]] {
		i++
	}
	if i < len(text) && (text[i] == '"' || text[i] == '\'') {
		return after(text, i+1, text[i])
	}
	for i < len(text) && !isSpace[text[i]] && text[i] != '>' {
		i++
	}
	return i
}

// commentLength lets the dashes of "<!--" count towards "-->", so that "<!-->" is a whole comment.
func commentLength(text []byte) int {
	for i := len("<!--"); ; {
		i = after(text, i, '>')
		if i == incomplete ||
			bytes.HasSuffix(text[:i], []byte("-->")) ||
			bytes.HasSuffix(text[len("<!--"):i], []byte("--!>")) {
			return i
		}
	}
}

// rawTextLength measures the content of an element such as style, which only its own end tag ends.
func rawTextLength(text []byte, element atom.Atom) int {
	if element == atom.Plaintext {
		return incomplete
	}
	if element == atom.Script {
		return scriptLength(text)
	}
	for i := 0; ; {
		i = after(text, i, '<')
		if i == incomplete {
			return incomplete
		}
		if startsEndTag(text[i:], element) {
			return i - 1
		}
	}
}

// scriptLength knows that within "<!--" and "-->", a script may write a whole script element as text.
func scriptLength(text []byte) int {
	inComment, inInnerScript := false, false
	for i := 0; ; {
		previous := i
		i = after(text, i, '<')
		if i == incomplete {
			return incomplete
		}
		if inComment && bytes.Contains(text[previous:i], []byte("-->")) {
			inComment, inInnerScript = false, false
		}
		switch rest := text[i:]; {
		case startsEndTag(rest, atom.Script):
			if !inInnerScript {
				return i - 1
			}
			inInnerScript = false
		case bytes.HasPrefix(rest, []byte("!--")):
			inComment = true
		case inComment && startsName(rest, atom.Script):
			inInnerScript = true
		}
	}
}

// startsEndTag takes the text after a "<".
func startsEndTag(text []byte, element atom.Atom) bool {
	return len(text) > 0 && text[0] == '/' && startsName(text[1:], element)
}

func startsName(text []byte, element atom.Atom) bool {
	length := len(element.String())
	return len(text) > length && endsName[text[length]] && nameAt(text) == element
}
