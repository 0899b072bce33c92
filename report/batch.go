package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/robotsaudit/robotsaudit/audit"
)

// File is one report file to write.
type File struct {
	Path   string
	Format *Format
	Report *audit.Report
}

// Files returns a report's files in a folder. A filtered run has names of its
// own, so that it never replaces the whole portfolio's.
func Files(r *audit.Report, dir string, formats ...*Format) (files []File) {
	for _, format := range formats {
		files = append(files, File{Path(dir, format, r.Partial), format, r})
	}
	return files
}

// Path returns where a report goes.
func Path(dir string, format *Format, partial bool) string {
	if partial {
		return filepath.Join(dir, "report-partial"+format.Extension)
	}
	return filepath.Join(dir, "report"+format.Extension)
}

// Batch is files that have been written in full, and have replaced nothing yet.
type Batch struct {
	files []File

	mu     sync.Mutex
	drafts map[string]draft // by target; nil once discarded
}

// Stage renders the files side by side. It returns as soon as ctx ends.
func Stage(ctx context.Context, files []File) (*Batch, error) {
	b := &Batch{files: files, drafts: map[string]draft{}}
	done := make(chan error, 1)
	go func() {
		var workers errgroup.Group
		workers.SetLimit(runtime.GOMAXPROCS(0) + 1)
		for _, file := range files {
			workers.Go(func() error { return b.render(file) })
		}
		done <- workers.Wait()
	}()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		b.Discard()
		return nil, err
	}
	return b, nil
}

func (b *Batch) render(file File) error {
	out, d, err := b.begin(file.Path)
	if err != nil {
		return err
	}
	return d.fill(out, func(w io.Writer) error { return file.Format.Write(w, file.Report) })
}

func (b *Batch) begin(path string) (*os.File, draft, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.drafts == nil {
		return nil, draft{}, context.Canceled
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, draft{}, draft{target: path}.explain(err)
	}
	out, d, err := newDraft(path)
	b.drafts[path] = d
	return out, d, err
}

// Discard removes whatever has not been published.
func (b *Batch) Discard() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, d := range b.drafts {
		d.discard()
	}
	b.drafts = nil
}

// Publish puts each file in its place. One that holds a person's work is first
// kept as a dated copy; the copies are returned.
func (b *Batch) Publish(now time.Time) (copies []string, err error) {
	var failures []error
	for _, file := range b.files {
		d := b.drafts[file.Path]
		kept, err := keep(file, now)
		if kept != "" {
			copies = append(copies, kept)
		}
		if err == nil && d.publish() == nil {
			continue
		}
		// Windows does not let go of a workbook that is open in Excel.
		if d.target = dated(file.Path, "new-", now); d.publish() == nil {
			err = fmt.Errorf("%s could not be replaced, perhaps because it is open; the new report is %s", file.Path, d.target)
		}
		failures = append(failures, cmp.Or(err, fmt.Errorf("%s could not be replaced; check its folder's permissions", file.Path)))
	}
	return copies, errors.Join(failures...)
}

func keep(file File, now time.Time) (string, error) {
	if file.Format.Precious == nil {
		return "", nil
	}
	if precious, err := file.Format.Precious(file.Path); errors.Is(err, fs.ErrNotExist) || err == nil && !precious {
		return "", nil
	}
	content, err := os.ReadFile(file.Path)
	path := dated(file.Path, "", now)
	if err == nil {
		err = WriteFile(path, content)
	}
	if err != nil {
		return "", err
	}
	return path, nil
}

// dated returns a name like the path's, with the time in it, that is not taken.
func dated(path, word string, now time.Time) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + "-" + word + now.Format("2006-01-02-150405")
	path = stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}
