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
	return itemData{
		itemSite:   siteIndex,
		itemWord:   int(p.text(view.LevelWord(r.Level()))),
		itemTitle:  int(p.text(view.TitleOf(r))),
		itemTag:    int(p.text(view.TagOf(r))),
		itemDetail: int(p.text(strings.TrimSpace(detailOf(r) + "\n" + view.WaiverText(r)))),
	}
}
