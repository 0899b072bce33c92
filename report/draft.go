package report

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// draftPrefix starts the name of a file that is still being written.
const draftPrefix = ".robotsaudit-draft-"

// draft is a whole new file beside the one that it will replace.
type draft struct{ temporary, target string }

func newDraft(target string) (*os.File, draft, error) {
	d := draft{filepath.Join(filepath.Dir(target), draftPrefix+rand.Text()), target}
	file, err := os.OpenFile(d.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, d, d.explain(err)
	}
	if old, err := os.Stat(target); err == nil && old.Mode().IsRegular() {
		_ = file.Chmod(old.Mode().Perm()) // some shared drives have no modes
	}
	return file, d, nil
}

// fill writes the file through to the disk, and closes it.
func (d draft) fill(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 256<<10)
	err := write(buffered)
	if err == nil {
		err = cmp.Or(buffered.Flush(), file.Sync())
	}
	return d.explain(cmp.Or(err, file.Close()))
}

func (d draft) publish() error { return d.explain(atomic.ReplaceFile(d.temporary, d.target)) }

func (d draft) discard() { _ = os.Remove(d.temporary) } // it is gone once published

func (d draft) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s cannot be written: %w; check that its folder is writable and that the disk has room", d.target, files.Plain(err))
}

// WriteFile replaces a file in one step: readers see the old one or the new.
func WriteFile(path string, content []byte) error {
	file, d, err := newDraft(path)
	if err != nil {
		return err
	}
	defer d.discard()
	if err := d.fill(file, func(w io.Writer) error { _, err := w.Write(content); return err }); err != nil {
		return err
	}
	return d.publish()
}

// Prepare makes the folder and proves it writable, so that a run finds out
// before it fetches anything. It also clears drafts that a killed run left.
func Prepare(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("the folder %s cannot be made: %w; name another with --out", dir, files.Plain(err))
	}
	entries, _ := os.ReadDir(dir) // the probe below reports any fault
	for _, entry := range entries {
		const abandoned = 10 * time.Minute
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), draftPrefix) && time.Since(info.ModTime()) > abandoned {
			draft{temporary: filepath.Join(dir, entry.Name())}.discard()
		}
	}
	file, probe, err := newDraft(filepath.Join(dir, "report.*"))
	if err != nil {
		return err
	}
	defer probe.discard()
	return file.Close()
}
