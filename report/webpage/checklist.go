package webpage

import (
	"iter"
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// checklist yields the blockers, and then every site's other items. A client's page has none.
func (p *packer) checklist() iter.Seq[itemData] {
	return func(yield func(itemData) bool) {
		v := p.report
		if v.ForClient {
			return
		}
		indexes := make(map[*result.Site]int, len(v.Sections))
		for i, site := range v.Sections {
			indexes[site] = i
		}
		for _, blocker := range v.Blockers {
			if !yield(p.item(indexes[blocker.Site], blocker.Result)) {
				return
			}
		}
		for i, site := range v.Sections {
			for _, r := range slices.DeleteFunc(v.Checklist(site), v.IsBlocker) {
				if !yield(p.item(i, r)) {
					return
				}
			}
		}
	}
}

func (p *packer) item(siteIndex int, r *result.Result) itemData {
	lines := append([]string{r.Message}, view.TopURLs(r)...)
	if waiver := view.WaiverText(r); waiver != "" {
		lines = append(lines, waiver)
	}
	return itemData{
		itemSite:    siteIndex,
		itemWord:    int(p.text(view.LevelWord(r.Level()))),
		itemName:    int(p.text(r.Name())),
		itemMessage: int(p.text(strings.Join(lines, "\n"))),
		itemSource:  int(p.text(p.report.Source(p.report.Sections[siteIndex]))),
	}
}
