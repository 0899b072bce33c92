package output

import (
	"bufio"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

const (
	// draftPrefix starts the name of a file that is not published yet.
	draftPrefix = ".robotsaudit-draft-"
	bufferSize  = 256 << 10
)

// draft is the next version of a file. It is in the same folder as its target,
// because a rename cannot cross file systems.
type draft struct {
	path      string      // as the user knows it, for messages
	target    string      // the same path after following links
	existing  fs.FileInfo // the regular file at the target, or nil
	temporary string      // where the draft is written
	file      *os.File    // set by create
}

// newDraft decides where the draft for a path goes. It writes nothing.
func newDraft(path string) (*draft, error) {
	target, err := files.FollowLinks(path)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be written: %w", path, err)
	}
	d := &draft{path: path, target: target}
	d.temporary = filepath.Join(d.folder(), draftPrefix+rand.Text())

	info, err := os.Lstat(target)
	if err != nil {
		return d, nil // the file is new, or a later step reports the error
	}
	// Without this check, a link to /dev/null would make root replace the device.
	if info.Mode()&(fs.ModeDevice|fs.ModeNamedPipe|fs.ModeSocket) != 0 {
		return nil, fmt.Errorf("%s cannot be written: it is a device, a pipe or a socket; use a regular file", path)
	}
	if info.Mode().IsRegular() {
		d.existing = info
	}
	return d, nil
}

func (d *draft) folder() string { return filepath.Dir(d.target) }

// create creates the temporary file. It gets the mode and owner of the original, if there is one.
func (d *draft) create(original fs.FileInfo) (err error) {
	if original == nil {
		d.file, err = files.Create(d.temporary)
	} else {
		d.file, err = files.CreateLike(d.temporary, original)
	}
	return d.explain(err)
}

// fill writes the content all the way to the disk, and closes the file.
func (d *draft) fill(write func(io.Writer) error) error {
	defer d.file.Close()
	buffered := bufio.NewWriterSize(d.file, bufferSize)
	if err := write(buffered); err != nil {
		return d.explain(err)
	}
	if err := buffered.Flush(); err != nil {
		return d.explain(err)
	}
	if err := d.file.Sync(); err != nil {
		return d.explain(err)
	}
	return d.explain(d.file.Close())
}

func (d *draft) publish() error {
	return d.explain(os.Rename(d.temporary, d.target))
}

func (d *draft) discard() {
	_ = os.Remove(d.temporary) // a published draft is already gone
}

// replaceWith does every step for content that is already in memory.
func (d *draft) replaceWith(content []byte, original fs.FileInfo) error {
	if err := d.create(original); err != nil {
		return err
	}
	defer d.discard()
	err := d.fill(func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
	if err != nil {
		return err
	}
	return d.publish()
}

// explain adds the path and the next step to a file error. Nil stays nil.
func (d *draft) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf(
		"%s cannot be written: %w; check that its folder is writable and that the disk has room",
		d.path, files.Plain(err),
	)
}
