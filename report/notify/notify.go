// Package notify sends one digest of a run's news to a webhook or by e-mail.
package notify

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

const timeout = 30 * time.Second

// Digest is what one channel is told.
type Digest struct {
	Report *audit.Report // the part of it that the channel may see
	Events []audit.Event // those of earlier runs that it missed, and then this run's
	missed int
}

// For returns the channel's digest. It has no events if there is nothing to tell.
func For(channel config.Channel, r *audit.Report, missed []audit.Event) Digest {
	if channel.Labels != nil {
		r = r.Only(channel.Labels)
	}
	return Digest{r, append(missed, r.News()...), len(missed)}
}

// Send delivers the digest. Its error holds no secret.
func Send(ctx context.Context, channel config.Channel, digest Digest, options fetch.Options) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var err error
	if channel.Email != nil {
		err = sendEmail(ctx, channel.Email, digest, options)
	} else {
		err = post(ctx, channel.Webhook, digest, options)
	}
	if err != nil {
		return fmt.Errorf("the alert could not be sent to %s: %s", channel.Name, words.Visible(err.Error()))
	}
	return nil
}

// subject counts the events. It holds no text from any site.
func (d Digest) subject() string {
	var parts []string
	for _, kind := range []string{string(audit.New), string(audit.Worse), audit.Changed, string(audit.Resolved)} {
		n := 0
		for _, event := range d.Events {
			if event.Kind == kind {
				n += len(event.Sites)
			}
		}
		if n > 0 {
			parts = append(parts, words.Number(n)+" "+kind)
		}
	}
	return "robots.txt audit: " + strings.Join(parts, ", ")
}

// text lists the events in at most limit bytes, and counts those that do not fit.
func (d Digest) text(limit int, escape func(string) string) string {
	var out strings.Builder
	footer := ""
	if tally := d.Report.Tally(); tally.Sites() > 0 {
		footer = "\n" + tally.Headline() + "\n"
	}
	const roomForCount = 64
	for i, event := range d.Events {
		line := "• " + words.Clip(event.String(), 600)
		if i < d.missed {
			line += " (From the run of " + event.At.Format("2006-01-02 15:04") + ".)"
		}
		if line = escape(line) + "\n"; out.Len()+len(line)+len(footer)+roomForCount > limit {
			fmt.Fprintf(&out, "…and %s more; see the report.\n", words.Number(len(d.Events)-i))
			break
		}
		out.WriteString(line)
	}
	return out.String() + footer
}
