package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/terminal"
)

// notef writes a diagnostic on standard error.
func notef(cmd *cobra.Command, format string, args ...any) {
	terminal.Notef(cmd.ErrOrStderr(), format, args...)
}

// printWith gives write a buffered standard output. A failure of that stream
// is reported here, so write need not check its calls.
func printWith(cmd *cobra.Command, write func(terminal.Printer)) error {
	out := terminal.New(cmd.OutOrStdout())
	write(out)
	if err := out.Flush(); err != nil {
		return fmt.Errorf("standard output cannot be written: %w", files.Plain(err))
	}
	return nil
}

func printText(cmd *cobra.Command, text string) error {
	return printWith(cmd, func(out terminal.Printer) { fmt.Fprint(out, text) })
}

// printFile prints a file byte for byte, unless that would be on a terminal.
func printFile(cmd *cobra.Command, text string) error {
	if terminal.IsTerminal(cmd.OutOrStdout()) {
		text = safeForScreen(text)
	}
	return printText(cmd, text)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// safeForScreen shows a file's control characters as text.
func safeForScreen(text string) string { return words.VisibleLines(lineEnds.Replace(text)) }
