package pipeline

import (
	"context"

	"github.com/robotsaudit/robotsaudit/audit/news"
)

// Approve audits the job's sites, and makes what it finds their baseline. It writes no report and sends no alert.
func Approve(ctx context.Context, job Job) (news.Approval, error) {
	r := &run{Job: job}
	defer r.close()
	forbidAbort := r.allowAbort(ctx)
	if err := r.openHistory(); err != nil {
		return news.Approval{}, err
	}
	audited, err := r.audit(ctx)
	if err != nil {
		return news.Approval{}, err
	}
	update, approval := news.Approve(r.past, r.scope, audited)
	if err := forbidAbort(); err != nil {
		return news.Approval{}, err
	}
	return approval, r.commit(update)
}

// ClearBaseline removes the baseline of the job's sites, and returns how many had one.
func ClearBaseline(job Job) (int, error) {
	r := &run{Job: job}
	defer r.close()
	if err := r.openHistory(); err != nil {
		return 0, err
	}
	update, sites := news.ClearBaseline(r.past, r.scope, r.Now)
	return sites, r.commit(update)
}

func (r *run) commit(update news.Update) error {
	if err := r.store.Record(update); err != nil {
		return err
	}
	return r.store.Commit()
}
