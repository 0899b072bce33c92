package webpage

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/lint"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// These types are the ones in script/data.js. A text is an index into one
// list of distinct strings, as most recur on many sites; 0 is the empty string.
type text int

type site struct {
	Title   string      `json:"title"`
	Origin  string      `json:"origin,omitempty"`
	Status  text        `json:"status"`
	Labels  []text      `json:"labels"`
	Fetch   text        `json:"fetch"`
	Hops    []fetch.Hop `json:"hops,omitempty"`
	HTTP    int         `json:"http,omitempty"`
	File    int         `json:"file"` // -1 for none
	Access  string      `json:"access"`
	Policy  []text      `json:"policy"`
	Results []result    `json:"results"`
	Changes []change    `json:"changes,omitempty"`
}

type result struct {
	Check    text       `json:"check"`
	Name     text       `json:"name"`
	Word     text       `json:"word"`
	Message  text       `json:"message"`
	Rank     int        `json:"rank"`
	Fix      text       `json:"fix,omitempty"`
	History  text       `json:"history,omitempty"`
	Waiver   text       `json:"waiver,omitempty"`
	Finding  bool       `json:"finding,omitempty"`
	Evidence []evidence `json:"evidence,omitempty"`
}

type evidence struct {
	Agents text `json:"agents,omitempty"`
	URL    text `json:"url,omitempty"`
	Line   int  `json:"line,omitempty"`
}

type change struct {
	Message text `json:"message"`
	Line    int  `json:"line,omitempty"`
}

type sharedChange struct {
	Text  text  `json:"text"`
	Sites []int `json:"sites"` // indexes into the data's sites
}

// packer turns sites into those types, and gathers what they share.
type packer struct {
	Labels   []string `json:"labels"`
	Crawlers []string `json:"crawlers"`
	Policy   []string `json:"policy"`
	Compared bool     `json:"compared"`

	columns []audit.PolicyColumn
	texts   []string
	places  map[string]text
	files   [][]byte
	filed   map[*audit.Source]int
}

// writeData writes the script element that holds the data. The JSON encoder
// escapes "<", so no text can end the element.
func writeData(w io.Writer, r *audit.Report) error {
	p := &packer{
		Labels: append([]string{}, r.LabelNames()...), Crawlers: r.Crawlers, Policy: []string{}, Compared: !r.Previous.IsZero(),
		columns: r.PolicyColumns(), texts: []string{""}, places: map[string]text{"": 0}, filed: map[*audit.Source]int{nil: -1},
	}
	for _, column := range p.columns {
		p.Policy = append(p.Policy, column.Title)
	}
	out, sites := bufio.NewWriter(w), r.WithRun()
	encoder := json.NewEncoder(out)
	fmt.Fprint(out, `<script type="application/json" id="data">{"columns":`)
	err := encoder.Encode(p)
	list := func(key string, length int, item func(i int) any) {
		fmt.Fprintf(out, ",%q:[", key)
		for i := 0; i < length && err == nil; i++ {
			if i > 0 {
				_ = out.WriteByte(',') // Flush reports it
			}
			err = encoder.Encode(item(i))
		}
		fmt.Fprint(out, "]")
	}
	list("sites", len(sites), func(i int) any { return p.site(sites[i]) })
	changes := p.sharedChanges(r.Changes(), sites)
	list("changes", len(changes), func(i int) any { return changes[i] })
	list("texts", len(p.texts), func(i int) any { return p.texts[i] })
	list("files", len(p.files), func(i int) any { return p.files[i] })
	fmt.Fprint(out, "}</script>")
	return cmp.Or(err, out.Flush())
}

func (p *packer) text(s string) text {
	place, known := p.places[s]
	if !known {
		place = text(len(p.texts))
		p.places[s], p.texts = place, append(p.texts, s)
	}
	return place
}

func (p *packer) site(s *audit.Site) *site {
	if _, known := p.filed[s.Robots.Source]; !known {
		p.filed[s.Robots.Source], p.files = len(p.files), append(p.files, s.Robots.Source.Deflated)
	}
	packed := &site{
		Title: s.Title(), Status: p.text(words.Capital(string(s.Status))), Fetch: p.text(s.Robots.Word()), HTTP: s.Robots.HTTPStatus, File: p.filed[s.Robots.Source],
		Labels: make([]text, len(p.Labels)), Policy: make([]text, len(p.columns)), Results: make([]result, 0, len(s.Results)),
	}
	if strings.Contains(s.Site, "://") {
		packed.Origin = s.Site
	}
	if len(s.Robots.Redirects) > 0 {
		packed.Hops = append(slices.Clip(s.Robots.Redirects), fetch.Hop{URL: s.Robots.URL, Status: s.Robots.HTTPStatus})
	}
	access := make([]byte, len(p.Crawlers))
	for i := range access {
		access[i] = s.AccessAt(i).String()[0]
	}
	packed.Access = string(access)
	for i, name := range p.Labels {
		packed.Labels[i] = p.text(s.Labels.Get(name))
	}
	for i, column := range p.columns {
		if worst := column.Worst(s); worst != nil {
			packed.Policy[i] = p.text(worst.Word())
		}
	}
	for _, r := range slices.Concat(s.Results, s.Resolved) {
		packed.Results = append(packed.Results, p.result(r))
	}
	for _, c := range s.Changes {
		packed.Changes = append(packed.Changes, change{Message: p.text(c.Message), Line: c.Line})
	}
	return packed
}

func (p *packer) sharedChanges(changes []audit.SharedChange, sites []*audit.Site) []sharedChange {
	indexes := make(map[*audit.Site]int, len(sites))
	for i, s := range sites {
		indexes[s] = i
	}
	packed := make([]sharedChange, len(changes))
	for i, c := range changes {
		packed[i].Text = p.text(c.Text())
		for _, s := range c.Sites {
			packed[i].Sites = append(packed[i].Sites, indexes[s])
		}
	}
	return packed
}

func (p *packer) result(r *audit.Result) result {
	packed := result{
		Check: p.text(r.Check), Name: p.text(r.Name()), Word: p.text(r.Word()), Message: p.text(r.Message), Rank: r.Rank(),
		History: p.text(r.History()), Waiver: p.text(r.WaiverText()), Finding: r.IsFinding(),
	}
	if r.Trend == audit.Resolved {
		packed.Word, packed.History = p.text("Resolved"), 0
	}
	if packed.Finding {
		packed.Fix = p.text(r.Fix)
	}
	for _, e := range r.Evidence[:min(len(r.Evidence), lint.MaxEvidence)] {
		packed.Evidence = append(packed.Evidence, evidence{p.text(words.List(e.Agents)), p.text(e.URL), e.Line})
	}
	return packed
}
