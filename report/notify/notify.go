// Package notify sends one digest of a run's news to each webhook and e-mail address.
package notify

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

const timeout = 30 * time.Second

// Sender delivers digests.
type Sender struct {
	UserAgent string
	Roots     *x509.CertPool // nil means the system's
	// ReportURL is linked to on the channels that receive every site.
	ReportURL string
}

// Send tells each channel the report's news, and what it has missed before. A recipient that fails
// does not stop the others. It returns what is still undelivered, and errors that hold no secret.
func (s Sender) Send(
	ctx context.Context, channels []policy.Channel, v *view.Report, missed news.Outbox,
) (news.Outbox, []error) {
	d := &delivery{Sender: s, outbox: missed.For(channels, v.Started), deadServers: map[string]error{}}
	for _, channel := range channels {
		d.sendToChannel(ctx, channel, v)
	}
	return d.outbox, d.errs
}

// delivery is one run's sending.
type delivery struct {
	Sender
	outbox news.Outbox
	errs   []error
	// deadServers has the mail servers that could not be reached. Each of many owners would wait for one again.
	deadServers map[string]error
}

func (d *delivery) sendToChannel(ctx context.Context, channel policy.Channel, v *view.Report) {
	today := digest{report: v, url: d.ReportURL}
	if channel.Labels != nil {
		today = digest{report: view.ForLabels(v.Report, channel.Labels)}
	}
	today.events = news.Events(d.withReminders(today.report.Report, channel), channel.LowestLevel())

	// Those who have missed nothing share one message.
	var upToDate []policy.Recipient
	for _, recipient := range channel.Recipients() {
		missed := d.missedBy(recipient, channel, today.report)
		if len(missed) == 0 {
			upToDate = append(upToDate, recipient)
			continue
		}
		own := today
		own.events = news.WithBacklog(missed, today.events, today.report.Report)
		d.sendTo(ctx, channel, own, recipient)
	}
	if len(upToDate) > 0 && len(today.events) > 0 {
		d.sendTo(ctx, channel, today, upToDate...)
	}
}

// missedBy returns a recipient's backlog. An owner does not get the part about sites that now have another.
func (d *delivery) missedBy(recipient policy.Recipient, channel policy.Channel, own *view.Report) []news.Event {
	backlog := d.outbox[recipient.Key]
	// A filtered run cannot tell which sites the owner has.
	if channel.Email == nil || channel.Email.ToLabel == "" || own.Partial {
		return backlog.Events
	}
	backlog.Events = news.OnSitesOf(own.Report, backlog.Events)
	d.outbox[recipient.Key] = backlog
	return backlog.Events
}

// withReminders returns the report with all that is open as news, if that is due on the channel.
// A reminder that cannot be sent joins the backlog, so it counts as given.
func (d *delivery) withReminders(report *result.Report, channel policy.Channel) *result.Report {
	recipients := channel.Recipients()
	isDue := func(r policy.Recipient) bool { return d.outbox[r.Key].IsReminderDue(channel.Remind, report.Started) }
	if !slices.ContainsFunc(recipients, isDue) {
		return report
	}
	reminding, hasOpen := news.WithReminders(report)
	// A filtered run reminds of nothing, because the other sites would then have to wait.
	if !hasOpen || report.Partial {
		return report
	}
	for _, recipient := range recipients {
		backlog := d.outbox[recipient.Key]
		backlog.Reminded = report.Started
		d.outbox[recipient.Key] = backlog
	}
	return reminding
}

func (d *delivery) sendTo(ctx context.Context, channel policy.Channel, message digest, to ...policy.Recipient) {
	err := d.transmit(ctx, channel, message, to)
	if errors.Is(err, errAddressRefused) && len(to) > 1 {
		for _, recipient := range to {
			d.sendTo(ctx, channel, message, recipient)
		}
		return
	}
	var missed []news.Event
	if err != nil {
		missed = message.events
		d.addError(fmt.Errorf("the alert could not be sent to %s: %s", channel.Name, words.Visible(err.Error())))
	}
	for _, recipient := range to {
		backlog := d.outbox[recipient.Key]
		backlog.Events = missed
		d.outbox[recipient.Key] = backlog
	}
}

// addError keeps one of the equal errors that the owners of one entry can have.
func (d *delivery) addError(err error) {
	if !slices.ContainsFunc(d.errs, func(other error) bool { return other.Error() == err.Error() }) {
		d.errs = append(d.errs, err)
	}
}

func (d *delivery) transmit(ctx context.Context, channel policy.Channel, message digest, to []policy.Recipient) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if channel.Email == nil {
		return d.post(ctx, channel, message)
	}
	server := fmt.Sprint(channel.Email.Host, " ", channel.Email.Port, " ", channel.Email.TLS)
	if err := d.deadServers[server]; err != nil {
		return err
	}
	err := d.sendEmail(ctx, channel.Email, message, to)
	if _, isNetwork := errors.AsType[*web.Failure](err); isNetwork {
		d.deadServers[server] = err
	}
	return err
}

func (s Sender) tlsConfig(serverName string) *tls.Config {
	return &tls.Config{ServerName: serverName, RootCAs: s.Roots, MinVersion: tls.VersionTLS12}
}
