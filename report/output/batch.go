package output

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// File is one file to write.
type File struct {
	Path  string
	Write func(io.Writer) error
	// Edited reports whether a person has changed the existing file. It is optional.
	Edited func(path string) (bool, error)
}

// Batch is a set of files that are written in full, but have replaced nothing yet.
type Batch struct {
	files []File

	// Writers may still be running when a cancelled Stage discards the batch.
	mu        sync.Mutex
	drafts    []*draft // one for each file; nil until it is created
	discarded bool
}

// Stage writes drafts of the files in parallel, and makes their folders. It
// returns as soon as ctx ends. After an error, no draft is left.
func Stage(ctx context.Context, files []File) (*Batch, error) {
	b := &Batch{files: files, drafts: make([]*draft, len(files))}
	done := make(chan error, 1)
	go func() { done <- b.writeDrafts() }()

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

func (b *Batch) writeDrafts() error {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0) + 1)
	for i, file := range b.files {
		workers.Go(func() error {
			d, err := b.createDraft(i)
			if err != nil {
				return err
			}
			return d.fill(file.Write)
		})
	}
	return workers.Wait()
}

// createDraft takes the lock, so that no draft can appear after Discard.
func (b *Batch) createDraft(index int) (*draft, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.discarded {
		return nil, context.Canceled
	}
	d, err := newDraft(b.files[index].Path)
	if err != nil {
		return nil, err
	}
	if err := files.MkdirAll(d.folder()); err != nil {
		return nil, d.explain(err)
	}
	if err := d.create(d.existing); err != nil {
		return nil, err
	}
	b.drafts[index] = d
	return d, nil
}

// Discard removes the drafts that have not been published.
func (b *Batch) Discard() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.discarded = true
	for _, d := range b.drafts {
		if d != nil {
			d.discard()
		}
	}
}

// Publish puts each file in its place, and continues after a failure. A file
// that a person has edited is first saved as a dated copy. Publish returns the
// paths of those copies.
func (b *Batch) Publish(now time.Time) (copies []string, err error) {
	var failures []error
	for i, file := range b.files {
		backup, err := publishFile(file, b.drafts[i], now)
		if backup != "" {
			copies = append(copies, backup)
		}
		if err != nil {
			failures = append(failures, err)
		}
	}
	return copies, errors.Join(failures...)
}

// publishFile never replaces an edited file that has no backup.
func publishFile(file File, d *draft, now time.Time) (backup string, err error) {
	backup, backupErr := backUpIfEdited(file, now)
	if backupErr == nil {
		if err := d.publish(); err == nil {
			return backup, nil
		}
	}
	// Windows cannot replace a file that is open, for example in Excel.
	fallback := datedPath(file.Path, "new-", now)
	if err := moveFile(d.temporary, fallback); err == nil {
		return backup, fmt.Errorf(
			"%s could not be replaced, perhaps because it is open; the new report is %s",
			file.Path, fallback,
		)
	}
	if backupErr != nil {
		return "", backupErr
	}
	return backup, fmt.Errorf("%s could not be replaced; check its folder's permissions", file.Path)
}
