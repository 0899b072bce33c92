package webpage

import (
	"iter"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// packer turns a report into the page's data, and collects the texts and files that its sites share.
type packer struct {
	report *view.Report

	texts       []string
	textIndexes map[string]text
	files       [][]byte
	fileIndexes map[string]int // by digest
}

func newPacker(v *view.Report) *packer {
	return &packer{report: v, texts: []string{""}, textIndexes: map[string]text{"": 0}, fileIndexes: map[string]int{}}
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

func (p *packer) file(digest string) int {
	deflated, hasFile := p.report.Files[digest]
	if !hasFile {
		return noFile
	}
	index, found := p.fileIndexes[digest]
	if !found {
		index = len(p.files)
		p.fileIndexes[digest] = index
		p.files = append(p.files, deflated)
	}
	return index
}

func (p *packer) columns() columnsData {
	// The script expects lists, never null.
	columns := columnsData{
		Labels:    append([]string{}, p.report.LabelNames...),
		Crawlers:  append([]string{}, p.report.Crawlers...),
		Policy:    []string{},
		NoChanges: p.report.NoHappeningsText(),
	}
	for _, column := range p.report.PolicyColumns {
		columns.Policy = append(columns.Policy, column.Title)
	}
	return columns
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
		Origin:  view.URLOn(site, ""),
		Status:  p.text(view.StatusWord(site.Status)),
		Labels:  make([]text, len(p.report.LabelNames)),
		Fetch:   p.text(view.FetchWord(site.Robots)),
		Hops:    hopsOf(site.Robots),
		HTTP:    site.Robots.HTTPStatus,
		File:    p.file(site.Robots.SHA256),
		Patch:   p.text(site.Patch),
		Access:  accessLetters(site, len(p.report.Crawlers)),
		Policy:  make([]text, len(p.report.PolicyColumns)),
		Results: make([]resultData, 0, len(site.Results)),
	}
	for i, name := range p.report.LabelNames {
		data.Labels[i] = p.text(site.Labels[name])
	}
	for i := range site.Results {
		data.Results = append(data.Results, p.result(&site.Results[i]))
	}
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

func accessLetters(site *result.Site, crawlers int) string {
	letters := make([]byte, crawlers)
	for i := range letters {
		letters[i] = site.AccessOf(i).String()[0]
	}
	return string(letters)
}

func (p *packer) result(r *result.Result) resultData {
	data := resultData{
		Check:   p.text(r.Check),
		Name:    p.text(r.Name()),
		Word:    p.text(view.LevelWord(r.Level())),
		Message: p.text(r.Message),
		Rank:    r.Rank(),
		Waiver:  p.text(view.WaiverText(r)),
		Finding: r.IsFinding(),
		Remark:  r.IsRemark(),
		History: p.text(view.TrendText(r)),
	}
	if r.IsFinding() {
		data.Fix = p.text(r.Fix)
	}
	for _, e := range r.Evidence[:min(len(r.Evidence), result.MaxEvidence)] {
		agents := p.text(words.List(e.Agents))
		data.Evidence = append(data.Evidence, evidenceData{Agents: agents, URL: p.text(e.URL), Line: e.Line})
	}
	return data
}

func (p *packer) event(h view.Happening) eventData {
	return eventData{
		What:  p.text(h.What),
		Level: p.text(view.LevelWord(h.Level)),
		When:  p.text(h.When()),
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
