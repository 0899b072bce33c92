package webpage

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// script/data.js describes the fields of these types.

type complianceData struct {
	Headline string         `json:"headline"`
	Facts    []string       `json:"facts"`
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
	data := &complianceData{Facts: v.ComplianceFacts(), Help: view.RatesHelp, GroupBy: v.GroupBy, Editions: v.EditionTexts()}
	if v.Rates == nil {
		return data
	}
	data.Headline = v.ComplianceHeadline()
	data.Clauses = v.Rates.Clauses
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
		site.Records = append(site.Records, indexOf(p.record(&overall, unmetClauses(records))))
		for i := range records {
			site.Records = append(site.Records, indexOf(p.record(&records[i], view.StatesText(&records[i]))))
		}
		data.Sites = append(data.Sites, site)
	}
}

func (p *packer) record(r *result.Record, states string) recordData {
	return recordData{
		Clause: p.text(r.Clause),
		First:  p.text(view.StateWord(r.First)),
		Last:   p.text(view.StateWord(r.Last)),
		Runs:   [...]int{r.Passed, r.Failed, r.Waived, r.Unseen},
		States: p.text(states),
	}
}

// unmetClauses has a line for each clause that a site did not meet in its last run of the period.
func unmetClauses(records []result.Record) string {
	var lines []string
	for i := range records {
		if latest := view.LatestState(&records[i]); latest.State != result.StatePassed {
			lines = append(lines, records[i].Clause+": "+view.StateWord(latest.State)+" from "+view.Day(latest.Since))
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
			Dates:  named("First recorded", view.Day(e.Since), "Last day", view.Day(e.Until), "Ended", view.Day(e.Ended)),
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
