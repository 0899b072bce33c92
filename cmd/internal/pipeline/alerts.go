package pipeline

import (
	"context"
	"fmt"

	"github.com/robotsaudit/robotsaudit/report/notify"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// sendAlerts sends each channel its digest. A channel that fails does not stop the
// run: its error is among sendErrs, and the history keeps its events for the next run.
func (r *run) sendAlerts(ctx context.Context, v *view.Report) (sendErrs []error, err error) {
	if r.LeavesNews {
		return nil, nil
	}
	fetch := r.Config.Fetch
	sender := notify.Sender{UserAgent: fetch.UserAgent, Roots: fetch.Roots}
	// A filtered run does not write the report that the link leads to.
	if !v.Partial {
		sender.ReportURL = r.Config.Reports.URL
	}
	if r.store == nil {
		_, sendErrs = sender.Send(ctx, r.Config.Channels, v, nil)
		return sendErrs, ctx.Err()
	}

	missed, err := r.store.Outbox()
	if err != nil {
		return nil, err
	}
	undelivered, sendErrs := sender.Send(ctx, r.Config.Channels, v, missed)
	for i := range sendErrs {
		sendErrs[i] = fmt.Errorf("%w. The next run will send it", sendErrs[i])
	}
	if err := r.store.SetOutbox(undelivered); err != nil {
		return nil, err
	}
	return sendErrs, ctx.Err()
}
