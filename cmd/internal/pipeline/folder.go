package pipeline

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/output"
	"github.com/robotsaudit/robotsaudit/report/workbook"
)

// A folder's reports belong to the config that wrote them. Another would replace them, and take their notes.

// ownerFile holds that config's file name. It is empty after a demo or a check.
const ownerFile = ".robotsaudit-config"

func (r *run) prepareFolder() error {
	if r.OutDir == "" {
		return nil
	}
	owner := r.folderOwner()
	if owner != "" && owner != r.Owner && hasReports(r.OutDir) {
		return fmt.Errorf(
			"nothing was audited, because the reports in %s belong to %s; name another folder with --out. "+
				"If you have renamed the config, delete %s",
			r.OutDir,
			words.Visible(owner),
			filepath.Join(r.OutDir, ownerFile),
		)
	}
	return output.Prepare(r.OutDir)
}

// folderOwner returns "" if anything may replace the folder's reports.
func (r *run) folderOwner() string {
	const maxSize = 4096
	content, err := files.Read(filepath.Join(r.OutDir, ownerFile), maxSize)
	if err == nil {
		return strings.TrimSpace(string(content))
	}
	// The first release named no owner. Any config may take such a folder,
	// but a demo or a check must not replace notes.
	mayHaveNotes, err := workbook.MayHaveNotes(report.Workbook.Path(r.OutDir, false))
	if err == nil && mayHaveNotes {
		return cmp.Or(r.Owner, "a config")
	}
	return ""
}

func hasReports(dir string) bool {
	for _, format := range report.Formats {
		for _, partial := range []bool{false, true} {
			if _, err := os.Stat(format.Path(dir, partial)); err == nil && format.IsFile() {
				return true
			}
		}
	}
	return false
}

func (r *run) claimFolder() error {
	if r.OutDir == "" {
		return nil
	}
	path := filepath.Join(r.OutDir, ownerFile)
	claim := r.Owner + "\n"
	if content, err := os.ReadFile(path); err == nil && string(content) == claim {
		return nil
	}
	return output.WriteFile(path, []byte(claim))
}
