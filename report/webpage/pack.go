package webpage

import (
	"iter"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// packer turns a report into the page's data, and collects the texts and postures that its sites share.
type packer struct {
	report *view.Report

	texts       []string
	textIndexes map[string]text
	spellings   map[string]text // of labels' values

	postures       []postureData
	postureIndexes map[string]int // by signature
}

func newPacker(v *view.Report) *packer {
	return &packer{
		report:         v,
		texts:          []string{""},
		textIndexes:    map[string]text{"": 0},
		spellings:      map[string]text{},
		postureIndexes: map[string]int{},
	}
}

func (p *packer) text(s string) text {
	index, found := p.textIndexes[s]
	if !found {
		index = text(len(p.texts))
		p.textIndexes[s] = index
		p.texts = append(p.texts, s)
	}
	return index
}

// maxRuns is as many bars as have room for their numbers.
const maxRuns = 14

func (p *packer) about() aboutData {
	v := p.report
	// The script expects lists, never null.
	about := aboutData{
		Labels:            append([]string{}, v.LabelNames...),
		Breakdowns:        []string{},
		Crawlers:          append([]string{}, v.Crawlers...),
		Purposes:          result.Purposes[:],
		Policy:            []string{},
		CountedWhats:      view.CountedWhats,
		Runs:              []runData{},
		Period:            v.PeriodText(),
		NoChanges:         v.NoHappeningsText(),
		IsAboutCompliance: v.IsAboutCompliance(),
		ForClient:         v.ForClient,
		IsGate:            v.IsGate(),
	}
	if v.HasPreviousRun() {
		about.LastRun = v.Previous.Format("2 January, 15:04")
	}
	for _, breakdown := range v.Breakdowns {
		about.Breakdowns = append(about.Breakdowns, breakdown.Label)
	}
	for _, column := range v.PolicyColumns {
		about.Policy = append(about.Policy, column.Title)
	}
	for _, run := range v.Runs[max(0, len(v.Runs)-maxRuns):] {
		about.Runs = append(
			about.Runs,
			runData{When: run.At.Format("2 Jan"), Headline: view.Headline(run), Counts: run.Counts()},
		)
	}
	return about
}

func (p *packer) problems() []problemData {
	all := make([]problemData, len(p.report.Problems))
	for i, problem := range p.report.Problems {
		all[i] = problemData{
			Title:  p.text(problem.Title),
			Tag:    p.text(problem.Tag()),
			Effect: p.text(problem.Effect),
			Fix:    p.text(problem.Fix),
		}
	}
	return all
}

// sites yields the placeholder site that holds the notices, and then the real ones.
func (p *packer) sites() iter.Seq[*siteData] {
	return func(yield func(*siteData) bool) {
		for i, site := range p.report.Sections {
			data := p.site(site)
			if !site.IsPlaceholder() {
				p.fillInPolicy(data, i-1)
			}
			if !yield(data) {
				return
			}
		}
	}
}

func (p *packer) site(site *result.Site) *siteData {
	data := &siteData{
		Title:   site.Title(),
		Name:    ownLetters(site.Title()),
		Status:  p.text(view.StatusWord(site.Status)),
		Labels:  p.labelsOf(site),
		Fetch:   p.text(view.FetchWord(site.Robots)),
		Hops:    hopsOf(site.Robots),
		HTTP:    site.Robots.HTTPStatus,
		Source:  p.text(p.report.Source(site)),
		Read:    p.text(view.ReadAt(site.Robots)),
		File:    p.text(site.Robots.SHA256),
		Patch:   p.text(site.Patch),
		Access:  p.accessOf(site),
		AI:      p.aiOf(site),
		Policy:  make([]text, len(p.report.PolicyColumns)),
		Results: make([]resultData, 0, len(site.Results)),
	}
	for i := range site.Results {
		data.Results = append(data.Results, p.result(&site.Results[i]))
	}
	p.fillInTraffic(data, site.Traffic)
	for _, change := range site.Changes {
		if change.EditedLine > 0 {
			data.Edited = append(data.Edited, change.EditedLine)
		}
	}
	for _, event := range view.TimelineOf(p.report.Report, site) {
		if view.IsHappening(event) {
			data.Timeline = append(data.Timeline, p.event(view.NewHappening(event, site)))
		}
	}
	return data
}

func (p *packer) fillInPolicy(data *siteData, row int) {
	for i, column := range p.report.PolicyColumns {
		data.Policy[i] = p.text(view.LevelWord(column.Levels[row]))
	}
}

// hopsOf returns each request for robots.txt, the last one included, if it was redirected.
func hopsOf(robots result.Robots) []result.Hop {
	if len(robots.Redirects) == 0 {
		return nil
	}
	return append(slices.Clone(robots.Redirects), result.Hop{URL: robots.URL, Status: robots.HTTPStatus})
}

// ownLetters returns "" unless the title has an international name.
func ownLetters(title string) string {
	if name := view.InOwnLetters(title); name != title {
		return news.ShortName(name)
	}
	return ""
}

// labelsOf gives each value in the spelling that the report first has, so that ACME and Acme are one.
func (p *packer) labelsOf(site *result.Site) [][]text {
	labels := make([][]text, len(p.report.LabelNames))
	for i, name := range p.report.LabelNames {
		labels[i] = []text{}
		for _, value := range site.LabelValues(name) {
			key := name + "\n" + strings.ToLower(value)
			if p.spellings[key] == 0 {
				p.spellings[key] = p.text(value)
			}
			labels[i] = append(labels[i], p.spellings[key])
		}
	}
	return labels
}

func (p *packer) accessOf(site *result.Site) text {
	letters := make([]byte, len(p.report.Crawlers))
	for i := range letters {
		letters[i] = view.AccessWord(site, i)[0]
	}
	return p.text(string(letters))
}

// detailOf has the message, and the most valuable of the failing URLs.
func detailOf(r *result.Result) string {
	return strings.TrimSpace(strings.Join(append([]string{view.Detail(r)}, view.TopURLs(r)...), "\n"))
}

func (p *packer) result(r *result.Result) resultData {
	data := resultData{
		Check:   p.text(r.Check),
		Clause:  p.text(r.Clause()),
		Tag:     p.text(view.TagOf(r)),
		Title:   p.text(view.TitleOf(r)),
		Word:    p.text(view.LevelWord(r.Level())),
		Detail:  p.text(detailOf(r)),
		Rank:    r.Rank(),
		Waiver:  p.text(view.WaiverText(r)),
		Finding: r.IsFinding(),
	}
	if !r.IsFinding() {
		return data
	}
	data.Effect = p.text(view.EffectOf(r))
	data.Fix = p.text(r.Fix)
	data.Trend = p.text(view.TrendWord(r))
	data.History = p.text(view.TrendText(r))
	if problem := p.report.ProblemOf(r); problem != nil {
		data.Problem = problem.Number
	}
	if review := p.report.ReviewOf(r); review != nil {
		data.Review = p.text(view.ReviewText(review))
		data.Status = p.text(review.Status)
		data.Assignee = p.text(review.Assignee)
	}
	for _, e := range r.Evidence[:min(len(r.Evidence), result.MaxEvidence)] {
		data.Evidence = append(data.Evidence, evidenceData{
			Agents: p.text(words.List(e.Agents)),
			URL:    p.text(e.URL),
			Line:   e.Line,
			Text:   p.text(e.Text),
		})
	}
	return data
}

func (p *packer) event(h view.Happening) eventData {
	return eventData{
		What:  p.text(h.What),
		Level: p.text(view.LevelWord(h.Level)),
		When:  p.text(h.When()),
		Title: p.text(h.Fault()),
		Text:  p.text(h.Text()),
	}
}

func (p *packer) happenings() []eventData {
	indexes := make(map[*result.Site]int, len(p.report.Sections))
	for i, site := range p.report.Sections {
		indexes[site] = i
	}
	all := make([]eventData, len(p.report.Happenings))
	for i, h := range p.report.Happenings {
		all[i] = p.event(h)
		for _, site := range h.Sites {
			all[i].Sites = append(all[i].Sites, indexes[site])
		}
	}
	return all
}
