package view

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// The names of the totals, and of the sites that are in no group.
const (
	AllClauses = "All clauses"
	AllSites   = "All sites"
	NoGroup    = "(none)"
)

// Rates is every group against every clause.
type Rates struct {
	// Clauses has [AllClauses], and then as many as a person can read.
	Clauses []string
	// OtherClauses counts those that only the total and the evidence have.
	OtherClauses int
	Total        GroupRates
	Groups       []GroupRates // the one with the lowest share first
}

// GroupRates has a rate for each of Rates.Clauses.
type GroupRates struct {
	Name  string
	Rates []Rate
}

// Rate counts the sites that had a clause at the start of the period, and those that had it at the end.
type Rate struct {
	Start, End result.StateCounts
	// Left counts the sites that had it at some time, but not at the end. LeftFailing are those that did not pass then.
	Left, LeftFailing int
	// Sites counts those that had it at any time, and Always those of them that met it in every run.
	Sites, Always int
}

func (r *Rate) add(record *result.Record) {
	r.Start.Add(record.First, 1)
	r.End.Add(record.Last, 1)
	r.Sites++
	if record.Worst() == result.StatePassed {
		r.Always++
	}
	if record.Last != "" {
		return
	}
	r.Left++
	if LatestState(record).State != result.StatePassed {
		r.LeftFailing++
	}
}

// LatestState returns the last state that a record has in the period, even if the site left after that.
func LatestState(record *result.Record) result.StateChange {
	if len(record.States) == 0 {
		return result.StateChange{}
	}
	return record.States[len(record.States)-1]
}

// Percent returns the share that complies, and false if there are no sites.
// Rounding never gives 100% or 0%, which mean all and none. Waived and unseen sites do not comply.
func Percent(counts result.StateCounts) (int, bool) {
	if counts.Total() == 0 {
		return 0, false
	}
	percent := int(math.Round(100 * float64(counts.Passed) / float64(counts.Total())))
	if counts.Passed > 0 && counts.Passed < counts.Total() {
		percent = min(max(percent, 1), 99)
	}
	return percent, true
}

// PercentText returns a text such as "83%", or a dash.
func PercentText(counts result.StateCounts) string {
	percent, hasSites := Percent(counts)
	if !hasSites {
		return "–"
	}
	return fmt.Sprint(percent, "%")
}

// RateLevel gives a rate its colour: a pass if all comply, an error if under half do, and zero if there are no sites.
func RateLevel(counts result.StateCounts) result.Level {
	switch percent, hasSites := Percent(counts); {
	case !hasSites:
		return 0
	case percent == 100:
		return result.LevelPass
	case percent < 50:
		return result.LevelError
	}
	return result.LevelWarning
}

// StateOrder is lowest for the worst state. A site that has left comes last.
func StateOrder(state result.State) int {
	if state == "" {
		return len(result.States)
	}
	return slices.Index(result.States, state)
}

// RecordsBySite yields the records of each site.
func RecordsBySite(records []result.Record) iter.Seq[[]result.Record] {
	return func(yield func([]result.Record) bool) {
		for start, end := 0, 0; start < len(records); start = end {
			// Two candidates can have one name. Each site's clauses are sorted, so a step back starts the next.
			for end++; end < len(records); end++ {
				a, b := &records[end-1], &records[end]
				if a.Site != b.Site || a.Candidate != b.Candidate || a.Clause >= b.Clause {
					break
				}
			}
			if !yield(records[start:end]) {
				return
			}
		}
	}
}

// Overall returns one site's record for [AllClauses]. It has the worst of their states, and counts those, not runs.
func Overall(records []result.Record) result.Record {
	first := records[0]
	overall := result.Record{Site: first.Site, Candidate: first.Candidate, Groups: first.Groups, Clause: AllClauses}
	var latest result.State
	for i := range records {
		overall.First = overall.First.Worse(records[i].First)
		overall.Last = overall.Last.Worse(records[i].Last)
		overall.Add(records[i].Worst(), 1)
		latest = latest.Worse(LatestState(&records[i]).State)
	}
	overall.States = []result.StateChange{{State: cmp.Or(overall.Last, latest)}}
	return overall
}

// GroupsOf returns the groups that a record counts in, as the rates spell them.
func (v *Report) GroupsOf(record *result.Record) []string {
	if record.Groups == nil {
		return []string{NoGroup}
	}
	groups := make([]string, len(record.Groups))
	for i, value := range record.Groups {
		groups[i] = v.groupSpelling[strings.ToLower(value)]
	}
	return groups
}

// findRates leaves Rates nil if the period has no evidence.
func (v *Report) findRates() {
	if len(v.Compliance) == 0 {
		return
	}
	v.groupSpelling = map[string]string{}
	for records := range RecordsBySite(v.Compliance) {
		for _, value := range records[0].Groups {
			key := strings.ToLower(value)
			v.groupSpelling[key] = cmp.Or(v.groupSpelling[key], value)
		}
	}
	clauses := clausesToShow(v.Compliance)
	shown := min(len(clauses), maxPolicyColumns)
	v.Rates = &Rates{Clauses: append([]string{AllClauses}, clauses[:shown]...), OtherClauses: len(clauses) - shown}
	v.countRates()
}

func (v *Report) countRates() {
	rates := v.Rates
	columns := map[string]int{}
	for i, clause := range rates.Clauses[1:] {
		columns[clause] = i + 1
	}
	rates.Total = GroupRates{Name: AllSites, Rates: make([]Rate, len(rates.Clauses))}
	byGroup := map[string][]Rate{}
	for records := range RecordsBySite(v.Compliance) {
		overall := Overall(records)
		rows := [][]Rate{rates.Total.Rates}
		for _, group := range v.GroupsOf(&overall) {
			if byGroup[group] == nil {
				byGroup[group] = make([]Rate, len(rates.Clauses))
			}
			rows = append(rows, byGroup[group])
		}
		for _, row := range rows {
			row[0].add(&overall)
			for i := range records {
				if column, isShown := columns[records[i].Clause]; isShown {
					row[column].add(&records[i])
				}
			}
		}
	}
	if v.GroupBy == "" {
		return
	}
	for group, row := range byGroup {
		rates.Groups = append(rates.Groups, GroupRates{Name: group, Rates: row})
	}
	inOrder := NaturalOrder()
	slices.SortFunc(rates.Groups, func(a, b GroupRates) int {
		return cmp.Or(cmp.Compare(sortingShare(a.Rates[0]), sortingShare(b.Rates[0])), inOrder(a.Name, b.Name))
	})
}

// sortingShare puts a group that has no sites left after all others.
func sortingShare(rate Rate) int {
	if percent, hasSites := Percent(rate.End); hasSites {
		return percent
	}
	return 101
}

// clausesToShow returns the clauses that the most sites have, each part in the order of their names.
func clausesToShow(records []result.Record) []string {
	uses := map[string]int{}
	var clauses []string
	for i := range records {
		if uses[records[i].Clause] == 0 {
			clauses = append(clauses, records[i].Clause)
		}
		uses[records[i].Clause]++
	}
	inOrder := NaturalOrder()
	slices.SortFunc(clauses, func(a, b string) int { return cmp.Or(cmp.Compare(uses[b], uses[a]), inOrder(a, b)) })
	slices.SortFunc(clauses[:min(len(clauses), maxPolicyColumns)], inOrder)
	return clauses
}
