package news_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// inDays lists a timeline with days counted from the diary's start.
func inDays(timeline []result.Event) []string {
	day := func(t time.Time) int { return int(t.Sub(audittest.Now).Hours() / 24) }
	var texts []string
	for _, event := range timeline {
		text := fmt.Sprint(event.Kind, " ", day(event.At))
		if !event.Ended.IsZero() {
			text += fmt.Sprint("-", day(event.Ended))
		}
		if event.Worse {
			text += " worse"
		}
		texts = append(texts, text)
	}
	return texts
}

func TestATimelineHasWhatCameAndWentInThePeriod(t *testing.T) {
	const yaml = expectPrivate + "checks: {order-dependent: off}\n"
	d := newDiary(t)
	for _, text := range []string{closed, oneHole, twoHoles, closed, closed} {
		d.runFile(text, yaml)
	}
	timeline := d.last.Sites[0].Timeline
	require.Equal(t, []string{"change 2", "finding 2", "change 3", "finding 3-4 worse", "change 4", "change 4"},
		inDays(timeline))
	assert.Contains(t, timeline[1].Message, "/private/a")

	d.interval *= 6
	d.runFile(closed, yaml)
	assert.Equal(t, []string{"finding 2-4", "change 4", "change 4"}, inDays(d.last.Sites[0].Timeline),
		"what ended in the last seven days")
	d.runFile(closed, yaml)
	assert.Empty(t, d.last.Sites[0].Timeline)
	d.runFile(closed, yaml+"reports: {since: 30d}")
	assert.Equal(t, inDays(timeline), inDays(d.last.Sites[0].Timeline))
}

func TestAPeriodThatHasEndedShowsNothingLater(t *testing.T) {
	d := newDiary(t)
	for _, text := range []string{closed, oneHole, oneHole, closed} {
		d.runFile(text, expectPrivate)
	}
	cfg := audittest.Load(t, serving(closed), "sites: a.test\n"+expectPrivate)
	var err error
	cfg.Reports.Until, err = config.ParseMoment("2d")
	require.NoError(t, err)
	d.runConfig(cfg)
	assert.Equal(t, []string{"change 2", "finding 2"}, inDays(d.last.Sites[0].Timeline))
}

func TestKeyURLsWithOneCauseAreOneAlertAndOneEvent(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("urls.txt", []byte(numbered("/products/%d", 1000)), 0o600))
	const yaml = "expect: {allowed: {from: urls.txt}}"
	d := newDiary(t)
	d.runFile(closed, yaml)
	for _, step := range [][2]string{{closed + "Disallow: /products/\n", "new allowed"}, {closed, "resolved allowed"}} {
		events := d.runFiles(yaml, step[0])
		require.Equal(t, step[1:], headings(events))
		assert.Contains(t, events[0].Message, "and 995 more")
		assert.LessOrEqual(t, len(events[0].Details), 1)
	}
	timeline := d.last.Sites[0].Timeline
	require.Equal(t, []string{"change 2", "finding 2-3", "change 3"}, inDays(timeline))
	assert.Contains(t, timeline[1].Message, "999 more key URLs")
}
