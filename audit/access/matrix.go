package access

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

var featured = slices.DeleteFunc(slices.Clone(crawlers.All()), func(c crawlers.Crawler) bool { return !c.Featured })

// Featured names the crawlers that have a column in the reports' matrix.
func Featured() []string {
	names := make([]string, len(featured))
	for i, crawler := range featured {
		names[i] = crawler.String()
	}
	return names
}

// Row is how much of one site each of the [Featured] crawlers may fetch.
type Row struct {
	Degrees      []result.Access
	MostlyClosed []int // indexes in Degrees
}

// cell is one crawler's part of a row.
type cell struct {
	degree         result.Access
	isMostlyClosed bool
}

// RowOf returns a file's row of the matrix.
func RowOf(file *robots.File) Row {
	file.ShareRulesets()
	prover := robots.NewProver()
	cellOf := oncePerRuleset(func(rules *robots.Ruleset) cell {
		degree := degreeUnder(rules, prover)
		return cell{degree: degree, isMostlyClosed: degree == result.AccessPartly && !isOpenInGeneral(rules)}
	})
	row := Row{Degrees: make([]result.Access, len(featured))}
	for i, crawler := range featured {
		c := agreed(file, crawler, cellOf)
		row.Degrees[i] = c.degree
		if c.isMostlyClosed {
			row.MostlyClosed = append(row.MostlyClosed, i)
		}
	}
	return row
}

func degreeUnder(rules *robots.Ruleset, prover *robots.Prover) result.Access {
	// The home page is an example of one verdict, so only the other needs a search.
	homeIsOpen := rules.Verdict("/").Allowed
	opposite := prover.Find(rules, robots.Region{}, !homeIsOpen, 1)
	switch {
	case len(opposite) > 0:
		return result.AccessPartly
	case prover.Err() != nil:
		return result.AccessUnknown
	case homeIsOpen:
		return result.AccessOpen
	}
	return result.AccessClosed
}
