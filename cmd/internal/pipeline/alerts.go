package pipeline

import (
	"context"
	"fmt"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/report/notify"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// sendAlerts sends each channel its digest. A channel that fails does not stop the
// run: its error is among sendErrs, and the history keeps its events for the next run.
func (r *run) sendAlerts(ctx context.Context, v *view.Report) (sendErrs []error, err error) {
	sender := notify.Sender{UserAgent: r.Config.Fetch.UserAgent, Roots: r.Config.Fetch.Roots}
	for _, channel := range r.Config.Channels {
		missed, err := r.undelivered(channel)
		if err != nil {
			return nil, err
		}
		digest := notify.NewDigest(channel, v, missed)
		if len(digest.Events) == 0 {
			continue
		}

		var unsent []news.Event
		if err := sender.Send(ctx, channel, digest); err != nil {
			sendErrs = append(sendErrs, fmt.Errorf("%w. The next run will send it", err))
			unsent = digest.Events
		}
		if err := r.setUndelivered(channel, unsent); err != nil {
			return nil, err
		}
	}
	return sendErrs, ctx.Err()
}

func (r *run) undelivered(channel policy.Channel) ([]news.Event, error) {
	if r.store == nil {
		return nil, nil
	}
	return r.store.Undelivered(channel.Key)
}

func (r *run) setUndelivered(channel policy.Channel, events []news.Event) error {
	if r.store == nil {
		return nil
	}
	return r.store.SetUndelivered(channel.Key, events)
}
