package webpage

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// The types of this file are the JSON that script/data.js reads. That file describes their fields.

// text is an index into one list of distinct strings, because most of them recur on many sites. 0 is "".
type text int

type aboutData struct {
	Labels            []string  `json:"labels"`
	Breakdowns        []string  `json:"breakdowns"`
	Crawlers          []string  `json:"crawlers"`
	Purposes          []string  `json:"purposes"`
	Policy            []string  `json:"policy"`
	CountedWhats      []string  `json:"countedWhats"`
	Runs              []runData `json:"runs"`
	Period            string    `json:"period"`
	NoChanges         string    `json:"noChanges"`
	LastRun           string    `json:"lastRun"`
	IsAboutCompliance bool      `json:"isAboutCompliance"`
	ForClient         bool      `json:"forClient"`
	IsGate            bool      `json:"isGate"`
}

type runData struct {
	When     string `json:"when"`
	Headline string `json:"headline"`
	Counts   []int  `json:"counts"`
}

type problemData struct {
	Title  text `json:"title"`
	Tag    text `json:"tag"`
	Effect text `json:"effect"`
	Fix    text `json:"fix"`
}

type siteData struct {
	Title    string        `json:"title"`
	Name     string        `json:"name,omitempty"`
	Status   text          `json:"status"`
	Labels   [][]text      `json:"labels"`
	Fetch    text          `json:"fetch"`
	Hops     []result.Hop  `json:"hops,omitempty"`
	HTTP     int           `json:"http,omitempty"`
	Source   text          `json:"source,omitempty"`
	Read     text          `json:"read,omitempty"`
	File     text          `json:"file,omitempty"`
	Patch    text          `json:"patch,omitempty"`
	Access   text          `json:"access"`
	AI       aiData        `json:"ai"`
	Log      text          `json:"log,omitempty"`
	Traffic  []trafficData `json:"traffic,omitempty"`
	Policy   []text        `json:"policy"`
	Results  []resultData  `json:"results"`
	Edited   []int         `json:"edited,omitempty"`
	Timeline []eventData   `json:"timeline,omitempty"`
}

type resultData struct {
	Check    text           `json:"check"`
	Clause   text           `json:"clause,omitempty"`
	Tag      text           `json:"tag"`
	Title    text           `json:"title"`
	Word     text           `json:"word"`
	Detail   text           `json:"detail,omitempty"`
	Rank     int            `json:"rank"`
	Problem  int            `json:"problem,omitempty"`
	Effect   text           `json:"effect,omitempty"`
	Fix      text           `json:"fix,omitempty"`
	Trend    text           `json:"trend,omitempty"`
	History  text           `json:"history,omitempty"`
	Waiver   text           `json:"waiver,omitempty"`
	Review   text           `json:"review,omitempty"`
	Status   text           `json:"status,omitempty"`
	Assignee text           `json:"assignee,omitempty"`
	Finding  bool           `json:"finding,omitempty"`
	Evidence []evidenceData `json:"evidence,omitempty"`
}

type evidenceData struct {
	Agents text `json:"agents,omitempty"`
	URL    text `json:"url,omitempty"`
	Line   int  `json:"line,omitempty"`
	Text   text `json:"text,omitempty"`
}

type eventData struct {
	What  text  `json:"what"`
	Level text  `json:"level,omitempty"`
	When  text  `json:"when"`
	Title text  `json:"title,omitempty"`
	Text  text  `json:"text"`
	Sites []int `json:"sites,omitempty"`
}

// itemData is a row of the checklist, as a list of numbers, because a large portfolio has very many.
type itemData [itemFields]int

// The fields of an item.
const (
	itemSite = iota // an index into the list of sites
	itemWord        // this and the following are texts
	itemTitle
	itemTag
	itemDetail
	itemFields
)

func encodeData(v *view.Report) ([]byte, error) {
	p := newPacker(v)
	out := &objectWriter{out: new(bytes.Buffer)}
	fmt.Fprint(out.out, `{"about":`)
	out.encode(p.about())
	writeList(out, "problems", slices.Values(p.problems()))
	writeList(out, "sites", p.sites())
	writeList(out, "changes", slices.Values(p.happenings()))
	writeList(out, "checklist", p.checklist())
	writeList(out, "exceptions", slices.Values(p.exceptions()))
	fmt.Fprint(out.out, `,"compliance":`)
	out.encode(p.compliance())
	// These are complete only after the lists above have been written.
	writeList(out, "postures", slices.Values(p.postures))
	writeList(out, "texts", slices.Values(p.texts))
	fmt.Fprint(out.out, "}")
	return out.out.Bytes(), out.err
}

// objectWriter writes the fields of a JSON object, and keeps the first error.
type objectWriter struct {
	out *bytes.Buffer
	err error
}

func (w *objectWriter) encode(value any) {
	if w.err == nil {
		w.err = json.NewEncoder(w.out).Encode(value)
	}
}

// writeList writes one more field, without holding the whole list in memory.
func writeList[T any](w *objectWriter, key string, items iter.Seq[T]) {
	fmt.Fprintf(w.out, ",%q:[", key)
	separator := ""
	for item := range items {
		fmt.Fprint(w.out, separator)
		separator = ","
		w.encode(item)
	}
	fmt.Fprint(w.out, "]")
}
