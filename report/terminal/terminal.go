// Package terminal writes results for a person at a terminal, or for cron's mail.
package terminal

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

const bufferSize = 64 << 10

// Printer buffers text for one stream. Flush reports any failure to write.
type Printer struct {
	*bufio.Writer
	useColour bool
}

// New returns a printer that uses colour on a terminal, unless NO_COLOR is set.
func New(w io.Writer) Printer {
	useColour := IsTerminal(w) && os.Getenv("NO_COLOR") == ""
	return Printer{Writer: bufio.NewWriterSize(w, bufferSize), useColour: useColour}
}

// Line writes text and a line end. In the log of a CI job, nothing in the text is a command.
func (p Printer) Line(text string) { fmt.Fprintln(p, words.ForLog(text)) }

// IsTerminal reports whether a person is watching the stream.
func IsTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && enableEscapes(file)
}

// style is the parameters of an ANSI escape sequence.
type style string

const (
	bold   style = "1"
	dim    style = "2"
	red    style = "1;31"
	green  style = "32"
	yellow style = "33"
	purple style = "35"
)

func (p Printer) styled(s style, text string) string {
	if !p.useColour {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

var levelStyles = map[result.Level]style{
	result.LevelCritical: red,
	result.LevelError:    red,
	result.LevelUnknown:  purple,
	result.LevelWarning:  yellow,
	result.LevelInfo:     dim,
	result.LevelWaived:   dim,
	result.LevelPass:     green,
}

// badge returns a level's name, padded to fill a column.
func (p Printer) badge(level result.Level) string {
	return p.styled(levelStyles[level], fmt.Sprintf("%-8s", strings.ToUpper(level.String())))
}

// Notef writes a diagnostic at once, on a line of its own. Control characters in it are shown as text.
func Notef(stderr io.Writer, format string, args ...any) {
	fmt.Fprintln(stderr, words.ForLog(words.VisibleLines(fmt.Sprintf(format, args...))))
}
