package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// problem is the JSON form of a [view.Problem].
type problem struct {
	Title  string       `json:"title"`
	Level  result.Level `json:"level"`
	Check  string       `json:"check"`
	Effect string       `json:"effect"`
	Fix    string       `json:"fix"`
	Sites  []string     `json:"sites"`
	IDs    []string     `json:"ids"`
}

func problemsOf(v *view.Report) []problem {
	all := make([]problem, len(v.Problems))
	for i, p := range v.Problems {
		all[i] = problem{
			Title:  p.Title,
			Level:  p.Level,
			Check:  p.Findings[0].Check,
			Effect: p.Effect,
			Fix:    p.Fix,
			Sites:  []string{},
		}
		for _, site := range p.Sites {
			all[i].Sites = append(all[i].Sites, site.Site)
		}
		for _, f := range p.Findings {
			for _, member := range v.Members(f.Result) {
				all[i].IDs = append(all[i].IDs, member.ID)
			}
		}
	}
	return all
}

// writeJSON writes one site on each line. The sites are then never in
// memory twice, and tools such as grep work on them.
func writeJSON(w io.Writer, v *view.Report) error {
	withoutSites := struct {
		result.Report
		Problems []problem `json:"problems"`
	}{Report: *v.Report, Problems: problemsOf(v)}
	withoutSites.Sites = []result.Site{}
	encoded, err := json.Marshal(&withoutSites)
	if err != nil {
		return err
	}
	// This text cannot occur inside a JSON string, where its quotes would be escaped.
	before, after, _ := bytes.Cut(encoded, []byte(`"sites":[]`))

	out := bufio.NewWriter(JSONForLog(w))
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	fmt.Fprintf(out, "%s\"sites\":[\n", before)
	for i := range v.Sites {
		if i > 0 {
			fmt.Fprint(out, ",")
		}
		if err := encoder.Encode(&v.Sites[i]); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "]%s\n", after)
	return out.Flush()
}
