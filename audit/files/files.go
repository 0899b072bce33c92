// Package files reads files within limits, creates files with the right owner
// and mode, and puts file errors in plain words.
package files

import (
	"errors"
	"io/fs"
	"os"
)

// Plain drops the operation and path that Go puts before a file error.
func Plain(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
