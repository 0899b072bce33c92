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

// writeJSON writes one site on each line. The sites are then never in
// memory twice, and tools such as grep work on them.
func writeJSON(w io.Writer, v *view.Report) error {
	withoutSites := *v.Report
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
