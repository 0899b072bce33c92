//go:build !windows

package terminal

import "os"

// enableEscapes reports whether the terminal obeys escape sequences.
func enableEscapes(*os.File) bool { return os.Getenv("TERM") != "dumb" }
