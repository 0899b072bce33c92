package webpage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// script/data.js describes the fields of these types.

type complianceData struct {
	Headline string         `json:"headline"`
	Facts    []string       `json:"facts"`
	NoScope  string         `json:"noScope"`
	Help     string         `json:"help"`
	GroupBy  string         `json:"groupBy"`
	Clauses  []string       `json:"clauses"`
	Groups   []groupData    `json:"groups"`
	Days     []dayData      `json:"days"`
	Editions []string       `json:"editions"`
	Records  []recordData   `json:"records"`
	Sites    []recordedSite `json:"sites"`
}

type groupData struct {
	Name  string     `json:"name"`
	Rates []rateData `json:"rates"`
}

type rateData struct {
	Share      text `json:"share,omitempty"`
	Level      text `json:"level,omitempty"`
	Sites      int  `json:"sites,omitempty"`
	Passed     int  `json:"passed,omitempty"`
	Failed     int  `json:"failed,omitempty"`
	Waived     int  `json:"waived,omitempty"`
	Unseen     int  `json:"unseen,omitempty"`
	Left       int  `json:"left,omitempty"`
	Always     int  `json:"always,omitempty"`
	StartShare text `json:"startShare,omitempty"`
	StartSites int  `json:"startSites,omitempty"`
}

type dayData struct {
	Date  string `json:"date"`
	Share string `json:"share"`
	// Counts is empty for a day without a run.
	Counts []int `json:"counts"`
}

// recordData is a record without its site. Most sites have the very same ones.
type recordData struct {
	Clause text   `json:"clause"`
	First  text   `json:"first"`
	Last   text   `json:"last"`
	Worst  text   `json:"worst"`
	Runs   [4]int `json:"runs"`
	States text   `json:"states"`
}

type recordedSite struct {
	Title   string `json:"title"`
	Name    string `json:"name,omitempty"`
	Groups  []text `json:"groups"`
	Records []int  `json:"records"`
}

type exceptionData struct {
	State  string   `json:"state"`
	Reason string   `json:"reason"`
	Terms  []string `json:"terms"`
	Source string   `json:"source"`
	Dates  []string `json:"dates"`
	Covers []string `json:"covers"`
	Sites  []string `json:"sites"`
}

// compliance returns nil if the report has none.
func (p *packer) compliance() *complianceData {
	v := p.report
	if !v.HasCompliance() {
		return nil
	}
	data := &complianceData{
		Facts:    v.ComplianceFacts(),
		Help:     view.RatesHelp,
		NoScope:  v.NoScopeText(),
		GroupBy:  v.GroupBy,
		Editions: v.EditionTexts(),
	}
	if v.Rates == nil {
		return data
	}
	data.Headline = v.ComplianceHeadline()
	data.Clauses = v.ClauseTitles()
	for _, group := range slices.Concat([]view.GroupRates{v.Rates.Total}, v.Rates.Groups) {
		data.Groups = append(data.Groups, p.group(group))
	}
	for _, day := range v.Days() {
		counts := []int{day.Passed, day.Waived, day.Unseen, day.Failed}
		if day.IsGap {
			counts = []int{}
		}
		data.Days = append(data.Days, dayData{Date: day.Date, Share: view.PercentText(day.StateCounts), Counts: counts})
	}
	p.addRecords(data)
	return data
}

func (p *packer) group(group view.GroupRates) groupData {
	data := groupData{Name: group.Name, Rates: make([]rateData, len(group.Rates))}
	for i, rate := range group.Rates {
		if rate == (view.Rate{}) {
			continue
		}
		data.Rates[i] = rateData{
			Share:      p.text(view.PercentText(rate.End)),
			Level:      p.text(view.RateLevel(rate.End).String()),
			Sites:      rate.End.Total(),
			Passed:     rate.End.Passed,
			Failed:     rate.End.Failed,
			Waived:     rate.End.Waived,
			Unseen:     rate.End.Unseen,
			Left:       rate.Left,
			Always:     rate.Always,
			StartShare: p.text(view.PercentText(rate.Start)),
			StartSites: rate.Start.Total(),
		}
	}
	return data
}

func (p *packer) addRecords(data *complianceData) {
	indexes := map[recordData]int{}
	indexOf := func(record recordData) int {
		if _, known := indexes[record]; !known {
			indexes[record] = len(data.Records)
			data.Records = append(data.Records, record)
		}
		return indexes[record]
	}
	for records := range view.RecordsBySite(p.report.Compliance) {
		overall := view.Overall(records)
		site := recordedSite{Title: overall.Title(), Name: ownLetters(overall.Title())}
		for _, group := range p.report.GroupsOf(&overall) {
			site.Groups = append(site.Groups, p.text(group))
		}
		site.Records = append(site.Records, indexOf(p.record(&overall, p.unmetClauses(records))))
		for i := range records {
			site.Records = append(site.Records, indexOf(p.record(&records[i], view.StatesText(&records[i]))))
		}
		data.Sites = append(data.Sites, site)
	}
}

func (p *packer) record(r *result.Record, states string) recordData {
	data := recordData{
		Clause: p.text(p.report.ClauseTitle(r.Clause)),
		First:  p.text(view.StateWord(r.First)),
		Last:   p.text(view.StateWord(r.Last)),
		Worst:  p.text(view.StateWord(r.Worst())),
		States: p.text(states),
	}
	if r.Clause != view.AllClauses {
		data.Runs = [...]int{r.Passed, r.Failed, r.Waived, r.Unseen}
	}
	return data
}

// unmetClauses has a line for each clause that a site did not meet in every run.
func (p *packer) unmetClauses(records []result.Record) string {
	var lines []string
	for i := range records {
		if records[i].Worst() != result.StatePassed {
			lines = append(lines, p.report.ClauseTitle(records[i].Clause)+": "+view.StatesText(&records[i]))
		}
	}
	return strings.Join(lines, "\n")
}

func (p *packer) exceptions() []exceptionData {
	all := make([]exceptionData, len(p.report.Exceptions))
	for i := range all {
		e := &p.report.Exceptions[i]
		all[i] = exceptionData{
			State:  p.report.ExceptionState(e),
			Reason: e.Reason,
			Source: view.SourceWord(e.Source),
			Terms:  named("Approver", e.Approver, "Ticket", e.Ticket, "Written for", e.Scope),
			Dates: named(
				"First recorded",
				view.Day(e.Since),
				"Last day",
				cmp.Or(view.Day(e.Until), view.NoEnd),
				"Ended",
				view.Day(view.LastMoment(e.Ended)),
			),
			Covers: []string{},
			Sites:  []string{},
		}
		for _, cover := range e.Covers {
			all[i].Covers = append(all[i].Covers, view.CoverText(cover))
			all[i].Sites = append(all[i].Sites, cover.Site)
		}
	}
	return all
}

// named takes names and values in turn, and returns "name: value" for each value that is not empty.
func named(namesAndValues ...string) []string {
	lines := []string{}
	for pair := range slices.Chunk(namesAndValues, 2) {
		if pair[1] != "" {
			lines = append(lines, pair[0]+": "+pair[1])
		}
	}
	return lines
}
