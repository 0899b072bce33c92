package main

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/markdown"
	"github.com/robotsaudit/robotsaudit/report/terminal"
	"github.com/robotsaudit/robotsaudit/report/view"
)

func printComparison(cmd *cobra.Command, c *view.Comparison, format string) error {
	// Only the stream can fail, and printWith reports that.
	return printWith(cmd, func(out terminal.Printer) {
		switch format {
		case diffAsMarkdown:
			_ = markdown.WriteComparison(out, c)
		case diffAsJSON:
			_ = writeComparisonAsJSON(report.JSONForLog(out), c)
		default:
			out.Comparison(c)
		}
	})
}

type pairJSON struct {
	Path  string         `json:"path,omitempty"`
	State view.PairState `json:"state,omitempty"`
	// With key URLs, Changes has only those, and Other has the rest.
	Changes []result.Change `json:"changes"`
	Other   []result.Change `json:"other_changes,omitempty"`
}

func writeComparisonAsJSON(out io.Writer, c *view.Comparison) error {
	if !c.OfFolders {
		return json.NewEncoder(out).Encode(newPairJSON(c, c.Pairs[0]))
	}
	files := []pairJSON{}
	for _, pair := range c.Shown() {
		files = append(files, newPairJSON(c, pair))
	}
	return json.NewEncoder(out).Encode(map[string]any{"files": files})
}

func newPairJSON(c *view.Comparison, pair view.Pair) pairJSON {
	entry := pairJSON{Path: pair.Path, State: pair.State, Changes: withoutGrouping(pair.Changes)}
	if c.KeyURLs > 0 {
		entry.Other = entry.Changes
		entry.Changes = withoutGrouping(pair.KeyChanges)
	}
	return entry
}

// withoutGrouping drops the fields that serve only to group changes across sites. It never returns nil.
func withoutGrouping(changes []result.Change) []result.Change {
	plain := make([]result.Change, len(changes))
	for i, change := range changes {
		change.Summary = ""
		change.Signature = ""
		plain[i] = change
	}
	return plain
}
