package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes reports whether the console obeys escape sequences. The classic one must be asked to.
func enableEscapes(console *os.File) bool {
	handle := windows.Handle(console.Fd())
	var mode uint32
	if err := windows.GetConsoleMode(handle, &mode); err != nil {
		return false
	}
	return windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
