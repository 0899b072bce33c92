package terminal

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// Traffic writes what crawlers did on a site. basis says which robots.txt the requests were judged by.
func (p Printer) Traffic(traffic *result.Traffic, basis string) {
	p.Line(p.styled(bold, view.LogText(traffic)+"."))
	p.Line(basis)
	fmt.Fprintln(p)
	if len(traffic.Crawlers) == 0 {
		p.Line("No known crawler made a request.")
		return
	}
	table := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Crawler\tRequests\tDisallowed\tRefused\tNot judged\tLast read robots.txt\tSender")
	for i := range traffic.Crawlers {
		c := &traffic.Crawlers[i]
		fmt.Fprintf(table, "%s\t%8s\t%10s\t%7s\t%10s\t%s\t%s\n",
			c.Agent, words.Number(c.Requests), words.Number(c.Disallowed), words.Number(c.Refused),
			words.Number(c.NotJudged), cmp.Or(view.Minute(c.LastRead), "not in this log"), view.SenderText(c))
	}
	_ = table.Flush() // the printer keeps the error

	for i := range traffic.Crawlers {
		c := &traffic.Crawlers[i]
		if texts := view.DisallowedTexts(c); texts != nil {
			p.Line("\nThe latest disallowed requests in the name of " + c.Agent)
			p.Line("  " + strings.Join(texts, "\n  "))
		}
	}
}
