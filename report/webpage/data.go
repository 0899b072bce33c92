package webpage

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// The types of this file are the JSON that script/data.js reads.

// text is an index into one list of distinct strings, because most of them recur on many sites. 0 is "".
type text int

// noFile is the file index of a site that has no robots.txt.
const noFile = -1

type columnsData struct {
	Labels    []string `json:"labels"`
	Crawlers  []string `json:"crawlers"`
	Policy    []string `json:"policy"`
	NoChanges string   `json:"noChanges"`
}

type siteData struct {
	Title   string       `json:"title"`
	Origin  string       `json:"origin,omitempty"`
	Status  text         `json:"status"`
	Labels  []text       `json:"labels"`
	Fetch   text         `json:"fetch"`
	Hops    []result.Hop `json:"hops,omitempty"`
	HTTP    int          `json:"http,omitempty"`
	File    int          `json:"file"`
	Patch   text         `json:"patch,omitempty"`
	Access  string       `json:"access"` // one letter for each crawler
	Policy  []text       `json:"policy"`
	Results []resultData `json:"results"`
	// Edited has the lines that have changed since the last run.
	Edited   []int       `json:"edited,omitempty"`
	Timeline []eventData `json:"timeline,omitempty"`
}

type resultData struct {
	Check    text           `json:"check"`
	Name     text           `json:"name"`
	Word     text           `json:"word"`
	Message  text           `json:"message"`
	Rank     int            `json:"rank"`
	Fix      text           `json:"fix,omitempty"`
	History  text           `json:"history,omitempty"`
	Waiver   text           `json:"waiver,omitempty"`
	Finding  bool           `json:"finding,omitempty"`
	Remark   bool           `json:"remark,omitempty"`
	Evidence []evidenceData `json:"evidence,omitempty"`
}

type evidenceData struct {
	Agents text `json:"agents,omitempty"`
	URL    text `json:"url,omitempty"`
	Line   int  `json:"line,omitempty"`
}

type eventData struct {
	What  text  `json:"what"`
	Level text  `json:"level,omitempty"`
	When  text  `json:"when"`
	Text  text  `json:"text"`
	Sites []int `json:"sites,omitempty"` // indexes into the list of sites; a site's own timeline has none
}

// itemData is a row of the checklist, as a list of numbers, because a large portfolio has very many.
type itemData [itemFields]int

// The fields of an item.
const (
	itemSite = iota // an index into the list of sites
	itemWord        // this and the following are texts
	itemName
	itemMessage
	itemSource
	itemFields
)

// writeData writes the script element that holds the data. The JSON encoder
// escapes "<", so no text can end the element.
func writeData(w io.Writer, v *view.Report) error {
	p := newPacker(v)
	out := bufio.NewWriter(w)
	fmt.Fprint(out, `<script type="application/json" id="data">{"columns":`)
	if err := json.NewEncoder(out).Encode(p.columns()); err != nil {
		return err
	}
	if err := writeList(out, "sites", p.sites()); err != nil {
		return err
	}
	if err := writeList(out, "changes", slices.Values(p.happenings())); err != nil {
		return err
	}
	if err := writeList(out, "checklist", p.checklist()); err != nil {
		return err
	}
	// These two are complete only after the lists above have been written.
	if err := writeList(out, "texts", slices.Values(p.texts)); err != nil {
		return err
	}
	if err := writeList(out, "files", slices.Values(p.files)); err != nil {
		return err
	}
	fmt.Fprint(out, "}</script>")
	return out.Flush()
}

// writeList writes one more field of a JSON object, without holding the whole list in memory.
func writeList[T any](out *bufio.Writer, key string, items iter.Seq[T]) error {
	encoder := json.NewEncoder(out)
	fmt.Fprintf(out, ",%q:[", key)
	separator := ""
	for item := range items {
		fmt.Fprint(out, separator)
		separator = ","
		if err := encoder.Encode(item); err != nil {
			return err
		}
	}
	fmt.Fprint(out, "]")
	return nil
}
