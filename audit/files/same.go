package files

import "os"

// AreSame reports whether both paths lead to one file or folder that exists.
func AreSame(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
