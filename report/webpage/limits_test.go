package webpage_test

import (
	"testing"

	"github.com/robotsaudit/robotsaudit/report/webpage"
)

func TestALargePageSaysWhatItLeavesOut(t *testing.T) {
	webpage.LowerLimits(t)
	report := portfolio(t)
	report.Sites[0], report.Sites[100] = report.Sites[100], report.Sites[0]
	p := openPage(t, report)
	p.evaluatesTo("deflate", `document.getElementById("data").dataset.encoding`)
	p.shows("This page shows and counts only the 50 sites with the worst problems. The workbook has all 121, "+
		"and the compliance figures. 121 sites: 1 fails and 120 pass.", "#left-out")

	p.visit("#view=sites")
	p.shows("50 sites", "#count")
	p.valueOf(`document.querySelector("tbody a").click()`)
	p.evaluatesTo("true", `document.getElementById("site").innerText.includes("The text of this file is left out")`)
}
