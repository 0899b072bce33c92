package news_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
)

func TestWhatMakesAFindingWorse(t *testing.T) {
	const (
		asWarning = "expect: {blocked: /private, severity: warning}"
		respelled = "# moved\n" + closed + "allow: /private/a* # respelled\n"
		open      = "User-agent: *\nDisallow:\n"
		openToNew = "User-agent: *\nUser-agent: New\nDisallow:\n"
	)
	d := newDiary(t)
	assert.Equal(t, []string{"new blocked"}, d.runFile(oneHole, asWarning))
	assert.Empty(t, d.runFile(respelled, asWarning), "the same rule on another line")
	assert.Equal(t, []string{"worse blocked"}, d.runFile(oneHole, expectPrivate), "a higher severity")
	assert.Equal(t, []string{"worse blocked", "changed"}, d.runFile(twoHoles, expectPrivate), "one more rule")
	assert.Equal(t, []string{"changed"}, d.runFile(oneHole, expectPrivate), "one rule less")
	assert.Equal(t, []string{"worse blocked", "changed"}, d.runFile(open, expectPrivate), "another cause")
	assert.Equal(t, []string{"worse blocked"}, d.runFile(openToNew, expectPrivate), "one more agent")
}

func TestOnlyTheSiteResolvesAFinding(t *testing.T) {
	const (
		misspelled  = oneHole + "Disalow: /x\n"
		otherPolicy = "expect: {allowed: /}\nchecks: {misspelled-directive: off}"
	)
	serverError := audittest.Answer(http.StatusInternalServerError, "")
	d := newDiary(t)
	assert.Equal(t, []string{"new blocked", "new misspelled-directive"}, d.runFile(misspelled, expectPrivate))
	assert.Empty(t, d.run(nil, expectPrivate), "one night's outage")
	assert.Empty(t, d.runFile(misspelled, expectPrivate), "and its end")
	assert.Equal(t, []string{"new robots-server-error"}, d.run(serverError, expectPrivate))
	assert.Equal(t, []string{"resolved robots-server-error"}, d.runFile(misspelled, otherPolicy))
}

func TestAnUnreachableSiteIsNewsOnItsSecondRun(t *testing.T) {
	d := newDiary(t)
	assert.Empty(t, d.run(nil, expectPrivate))
	assert.Equal(t, []string{"new robots-unreachable"}, d.run(nil, expectPrivate))
	assert.Empty(t, d.run(nil, expectPrivate))
	assert.Equal(t, []string{"resolved robots-unreachable"}, d.runFile(closed, expectPrivate))
}

func TestAWaivedFindingIsNewsWhenItIsWorseOrItsWaiverEnds(t *testing.T) {
	lastDay := audittest.Now.Local().AddDate(0, 0, 3).Format(time.DateOnly)
	waived := expectPrivate + "waivers: {site: a.test, check: blocked, reason: r, until: " + lastDay + "}"
	d := newDiary(t)
	assert.Empty(t, d.runFile(oneHole, waived))
	assert.Equal(t, []string{"worse blocked", "changed"}, d.runFile(twoHoles, waived))
	assert.Empty(t, d.runFile(twoHoles, waived), "its last day")
	assert.Equal(t, []string{"new blocked"}, d.runFile(twoHoles, waived))
	assert.Empty(t, d.runFile(twoHoles, waived))
}
