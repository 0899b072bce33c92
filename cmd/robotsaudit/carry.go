package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/review"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/notify"
	"github.com/robotsaudit/robotsaudit/report/workbook"
)

// These steps of a job carry things from one run to the next.

// remember adds the past to the report: earlier runs, and reviewers' notes.
func (j *job) remember(cmd *cobra.Command, r *audit.Report, now time.Time) (err error) {
	r.Notes = review.Notes{}
	if j.store != nil {
		if err := j.store.Record(r); err != nil {
			return err
		}
		if r.Notes, err = j.store.Notes(); err != nil {
			return err
		}
	}
	r.Notes.Merge(now, append(j.earlierWorkbooks(cmd, r), j.handed...)...)
	if j.store != nil {
		return j.store.SaveNotes(r.Notes)
	}
	return nil
}

// earlierWorkbooks reads those in the reports folder. It is called only after
// the audit, so that what was saved meanwhile counts.
func (j *job) earlierWorkbooks(cmd *cobra.Command, r *audit.Report) (workbooks []*review.Workbook) {
	if j.out == "" {
		return nil
	}
	for _, partial := range []bool{false, true} {
		path, ours := report.Path(j.out, report.Workbook, partial), partial == r.Partial
		switch notes, err := workbook.ReadNotes(path); {
		case err == nil:
			workbooks = append(workbooks, notes)
			if ours {
				tellDoubts(cmd, path, notes)
			}
		case ours && !errors.Is(err, fs.ErrNotExist) && slices.Contains(j.formats, report.Workbook):
			tell(cmd, "No notes could be taken from %s, so it will be kept as a dated copy: %s.", path, err)
		}
	}
	return workbooks
}

// notify sends each channel its digest, and keeps what could not be sent.
func (j *job) notify(ctx context.Context, cfg *config.Config, r *audit.Report) error {
	var failures []error
	for _, channel := range cfg.Channels {
		var missed []audit.Event
		if j.store != nil {
			missed = j.store.Undelivered(channel.Key)
		}
		digest := notify.For(channel, r, missed)
		if len(digest.Events) == 0 {
			continue
		}
		err := notify.Send(ctx, channel, digest, cfg.Fetch)
		if err == nil {
			digest.Events = nil
		} else {
			failures = append(failures, fmt.Errorf("%w. The next run will send it", err))
		}
		if j.store != nil {
			j.store.SetUndelivered(channel.Key, digest.Events)
		}
	}
	return errors.Join(failures...)
}

func tellDoubts(cmd *cobra.Command, path string, notes *review.Workbook) {
	for _, doubt := range notes.Doubts {
		tell(cmd, "%s: %s.", path, doubt)
	}
}
