// Package output writes files safely. It knows nothing about their content.
//
// Each file is first written in full as a draft, and then renamed, so readers
// see either the old file or the new one. The new file keeps the mode, owner
// and group of the old one. If the path is a symbolic link, the link stays and
// its target is replaced.
package output

import (
	"fmt"
	"path/filepath"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// Prepare makes the folder and checks that it is writable, so that a run can
// fail before it does any work. It also removes drafts that a killed run left.
func Prepare(dir string) error {
	realDir, err := files.FollowLinks(dir)
	if err != nil {
		return fmt.Errorf("the folder %s cannot be used: %w", dir, err)
	}
	if err := files.MkdirAll(realDir); err != nil {
		return fmt.Errorf("the folder %s cannot be made: %w; name another with --out", dir, files.Plain(err))
	}
	for _, folder := range draftFolders(realDir) {
		removeAbandonedDrafts(folder)
	}

	// This name appears only in the error message.
	probe, err := newDraft(filepath.Join(dir, "report.*"))
	if err != nil {
		return err
	}
	if err := probe.create(nil); err != nil {
		return err
	}
	defer probe.discard()
	return probe.file.Close()
}

// WriteFile replaces or creates a file in one step. Its folder must exist.
func WriteFile(path string, content []byte) error {
	d, err := newDraft(path)
	if err != nil {
		return err
	}
	removeAbandonedDrafts(d.folder())
	return d.replaceWith(content, d.existing)
}
