package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// RatesHelp says how to read the rates.
const RatesHelp = "A rate is the share of sites that met the clause in the last run of the period. " +
	"Sites that are waived or were not seen are in the total, and do not comply. " +
	"Dropped sites had the clause during the period, but not at its end."

// HasCompliance reports whether there are rates, or runs that are too old to have any.
func (v *Report) HasCompliance() bool { return v.Rates != nil || v.UnrecordedRuns > 0 }

// ComplianceHeadline gives the overall rate. The report must have rates.
func (v *Report) ComplianceHeadline() string {
	rate := v.Rates.Total.Rates[0]
	return fmt.Sprintf("%s of %s (%s) met all their clauses at the end. At the start, %s of %s (%s) did.",
		words.Number(rate.End.Passed), words.Count(rate.End.Total(), "site"), PercentText(rate.End),
		words.Number(rate.Start.Passed), words.Number(rate.Start.Total()), PercentText(rate.Start))
}

// DayOfPeriod is the last run of a UTC day, or a day without a run.
type DayOfPeriod struct {
	result.Standing
	Date  string
	IsGap bool
}

// Days returns the period's days that have a recorded run or are gaps, oldest first.
func (v *Report) Days() []DayOfPeriod {
	var days []DayOfPeriod
	for _, date := range v.Gaps {
		days = append(days, DayOfPeriod{Date: date, IsGap: true})
	}
	for _, standing := range v.Standings {
		days = append(days, DayOfPeriod{Standing: standing, Date: Day(standing.At.UTC())})
	}
	slices.SortFunc(days, func(a, b DayOfPeriod) int { return cmp.Compare(a.Date, b.Date) })
	return days
}

var stateWords = map[result.State]string{
	result.StatePassed: "Complies",
	result.StateFailed: "Fails",
	result.StateWaived: "Waived",
	result.StateUnseen: "Not seen",
}

// NotAudited is the word for a site that did not have a clause at some time.
const NotAudited = "Not audited"

// StateWord names a state, as in "Not seen".
func StateWord(state result.State) string { return cmp.Or(stateWords[state], NotAudited) }

// StatesText lists a record's states with their first days. It keeps the latest if there are many.
func StatesText(record *result.Record) string {
	const maxShown = 12
	var text strings.Builder
	omitted := max(0, len(record.States)-maxShown)
	if omitted > 0 {
		text.WriteString(words.Count(omitted, "earlier state") + "; ")
	}
	for i, change := range record.States[omitted:] {
		if i > 0 {
			text.WriteString("; ")
		}
		text.WriteString(StateWord(change.State) + " from " + Day(change.Since))
	}
	return text.String()
}

// ComplianceFacts returns sentences on the runs that the rates rest on, and on what they leave out.
func (v *Report) ComplianceFacts() []string {
	facts := RunFacts(&v.Trail)
	if v.Rates == nil {
		return facts
	}
	ends := "No run audited all the sites, so the start and the end are each site's first and last run."
	if !v.LastRun.IsZero() {
		ends = "The start is the run of " + Day(v.FirstRun) + ", and the end is that of " + Day(v.LastRun) + "."
	}
	facts[0] += " " + ends
	if versions := v.versions(); versions != nil {
		facts = append(facts, "The policy was version "+strings.Join(versions, ", then ")+".")
	}
	if total := v.Rates.Total.Rates[0]; total.Left > 0 {
		facts = append(
			facts,
			fmt.Sprintf(
				"%s %s dropped from the audit, and %s of those did not comply. That can raise the rates.",
				words.Count(total.Left, "site"),
				words.Plural(total.Left, "was", "were"),
				words.Number(total.LeftFailing),
			),
		)
	}
	if n := len(v.Standings); n > 0 && v.Standings[n-1].Skipped > 0 {
		facts = append(facts, SkippedText(v.Standings[n-1].Skipped))
	}
	return facts
}

// versions has the config's versions in the period, each with its first day. It is nil if none has a name.
func (v *Report) versions() []string {
	var versions []string
	previous := ""
	for _, edition := range v.Editions {
		if edition.Version != previous {
			versions = append(versions, cmp.Or(edition.Version, "(no name)")+" from "+Day(edition.Since))
		}
		previous = edition.Version
	}
	return versions
}

// IsAboutCompliance reports whether the report was made for a period that is over, so that its rates come first.
func (v *Report) IsAboutCompliance() bool { return v.Rates != nil && v.Until.Before(v.Started) }

// ClauseTitle returns a clause's name. For one that the config has not named, it says what must hold.
func (v *Report) ClauseTitle(name string) string { return cmp.Or(v.clauseTitles[name], name) }

// ClauseTitles has the title of each of Rates.Clauses.
func (v *Report) ClauseTitles() []string {
	titles := make([]string, len(v.Rates.Clauses))
	for i, name := range v.Rates.Clauses {
		titles[i] = v.ClauseTitle(name)
	}
	return titles
}

// clauseTitles leaves out a title that would stand for two clauses.
func clauseTitles(report *result.Report) map[string]string {
	titles := map[string]string{}
	isTaken := map[string]bool{}
	clauses := slices.Clone(report.Clauses)
	for _, edition := range report.Editions {
		clauses = append(clauses, edition.Clauses...)
	}
	for _, clause := range clauses {
		if clause.IsNamed || len(clause.Demands) == 0 || titles[clause.Name] != "" {
			continue
		}
		if title := clause.Demands[0].Text; !isTaken[title] {
			titles[clause.Name] = title
			isTaken[title] = true
		}
	}
	return titles
}

// NoScopeText is what to say if the report has no changes of scope.
func (v *Report) NoScopeText() string {
	if v.Partial {
		return "A filtered report does not list them, because they name other sites."
	}
	return "None."
}

// RunFacts returns sentences on a period's runs and gaps.
func RunFacts(trail *result.Trail) []string {
	facts := []string{"The period has " + words.Count(trail.RecordedRuns, "recorded run") + "."}
	if n := trail.UnrecordedRuns; n > 0 {
		facts = append(facts, words.Count(n, "earlier run")+" "+words.Plural(n, "is", "are")+
			" not recorded: an older release kept no result for each clause.")
	}
	if n := len(trail.Gaps); n > 0 {
		facts = append(
			facts,
			"Nothing is known of "+words.Count(n, "day")+" without a run (UTC): "+dayRanges(trail.Gaps)+".",
		)
	}
	return facts
}

// dayRanges writes sorted days, with those in a row as "first to last".
func dayRanges(days []string) string {
	var ranges []string
	for start, end := 0, 0; start < len(days); start = end {
		end++
		for end < len(days) && isDayAfter(days[end], days[end-1]) {
			end++
		}
		text := days[start]
		if end-start > 1 {
			text += " to " + days[end-1]
		}
		ranges = append(ranges, text)
	}
	return strings.Join(ranges, ", ")
}

func isDayAfter(day, earlier string) bool {
	date, _ := words.ParseDate(earlier) // a report has only valid days
	return Day(date.AddDate(0, 0, 1)) == day
}

// SkippedText says how many sites the config leaves out on purpose.
func SkippedText(sites int) string {
	verb := words.Plural(sites, "is", "are")
	return words.Count(sites, "site") + " in the list " + verb + " skipped, and not audited."
}
