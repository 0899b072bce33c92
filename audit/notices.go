package audit

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

var (
	listRow = lint.Doc{
		ID: "list-row", Severity: lint.Error,
		Title: "A row of a site list cannot be read", Expected: "A site on every row",
		Why: "The site that the row was meant to name has not been audited.",
		Fix: "Correct the row, or clear it.",
	}
	waiverUnused = lint.Doc{
		ID: "waiver-unused", Severity: lint.Info,
		Title: "A waiver matches nothing", Expected: "Waivers only for problems that exist",
		Why: "Either the problem was mended, and the waiver would hide its return, or the waiver has a slip in it.",
		Fix: "Remove the waiver, or correct its site, check, target and agents.",
	}
	ourNetwork = lint.Doc{
		ID: "our-network", Severity: lint.Error,
		Title: "Nearly every site is unreachable", Expected: "A working network on the auditing machine",
		Why: "When nine in ten of at least ten sites fail at once, the fault is probably at this end.",
		Fix: "Check this machine's connection, DNS, proxy settings and certificates, and run again.",
	}
	unassigned = lint.Doc{
		ID: "no-recipient", Severity: lint.Warning,
		Title: "A site is in no client's report", Expected: "Exactly one value of the --split-by label on every site",
		Why: "A site with no value, or with two, is left out of every report for outsiders, so that none goes to the wrong one.",
		Fix: "Give the site one value of the label.",
	}
	internalError = lint.Doc{
		ID: "internal-error", Severity: lint.Error,
		Title: "robotsaudit failed on a site", Expected: "The audit completes",
		Why: "This is a bug in robotsaudit. The other sites are not affected.",
		Fix: "Report it, with the message and the site's robots.txt.",
	}
)

// notices returns the findings about the run as a whole.
func (a *auditor) notices(report *Report) (notices []*Result) {
	add := func(doc *lint.Doc, identity string, r *Result) bool {
		if !a.enabled(doc.ID) {
			return false
		}
		r.Message = words.Visible(r.Message)
		notices = append(notices, a.checkResult("", identity, doc, r))
		return true
	}
	repeats := map[string]int{}
	for _, row := range a.Unreadable {
		// Rows move, so the ID goes by what is wrong, not by where.
		identity := row.File + row.Message
		repeats[identity]++
		r := unknown("%s, row %d: %s.", row.File, row.Line, row.Message)
		r.Message, r.Labels = strings.Replace(r.Message, "?.", "?", 1), row.Labels
		add(&listRow, fmt.Sprint(identity, repeats[identity]), r)
	}
	for _, w := range a.Waivers {
		if _, used := a.used.Load(w); !used && !a.Partial {
			identity := fmt.Sprint(w.Checks, w.Targets, w.Reason)
			repeats[identity]++
			add(&waiverUnused, fmt.Sprint(identity, repeats[identity]), failed("", "The waiver for %s on line %d of the config matches nothing.", words.List(w.Checks), w.Line))
		}
	}

	var outages []*Result
	for _, site := range report.Sites {
		for _, r := range site.Results {
			if r.Check == UnreachableID {
				outages = append(outages, r)
			}
		}
	}
	const sizeable = 10
	if total := len(report.Sites); total >= sizeable && len(outages)*10 >= total*9 && add(&ourNetwork, "",
		unknown("%s of %s could not be reached, so our own network is the likely cause. For example, %s", words.Number(len(outages)), words.Count(total, "site"), outages[0].Message)) {
		for _, r := range outages {
			r.Cause = ourNetwork.ID
		}
	}
	return notices
}

// NoteUnassigned adds a notice for each site that splitting by the label leaves out.
func (r *Report) NoteUnassigned(cfg *config.Config, label string) {
	a := &auditor{Config: cfg}
	if _, rest := r.GroupBy(label); a.enabled(unassigned.ID) {
		for _, site := range rest {
			why := "it has no such label"
			if values := site.Labels[label]; values != nil {
				why = "it is listed under " + words.List(values)
			}
			r.Notices = append(r.Notices, a.checkResult("", label+site.Key, &unassigned, failed("", "%s is in no %s's report, as %s.", site.Title(), words.Visible(label), why)))
		}
	}
}
