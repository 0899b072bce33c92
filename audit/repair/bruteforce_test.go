package repair_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/robotsaudit/robotsaudit/audit/repair"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

func TestMain(m *testing.M) { robotstest.Main(m, "600") }

var (
	urls     = robotstest.URLs()
	everyone = agents("*", "Alpha", "Beta", "Gamma")
)

func TestRepairAgreesWithBruteForce(t *testing.T) {
	var repaired, refused int
	rapid.Check(t, func(t *rapid.T) {
		before := robots.Parse(robotstest.File(t))
		goals := drawGoals(t)
		result, err := repair.Repair(before, repair.Request{Goals: goals})
		if err != nil {
			require.NotContains(t, err.Error(), "no added lines give", "the plan failed its own proof")
			if !strings.Contains(err.Error(), "contradicts") {
				refused++
			}
			return
		}
		repaired++
		require.True(t, isCorrect(before, robots.Parse(result.After), goals), result.After)

		again, err := repair.Repair(robots.Parse(result.After), repair.Request{Goals: goals})
		require.NoError(t, err)
		require.Equal(t, result.After, again.After)

		requireNoRedundantLine(t, before, result)
	})
	assert.Less(t, refused*20, repaired, "too many consistent policies were refused")
}

func drawGoals(t *rapid.T) []repair.Goal {
	selections := []crawlers.Selection{all, only("Alpha"), allExcept("Beta")}
	goals := make([]repair.Goal, rapid.IntRange(1, 2).Draw(t, "goals"))
	for i := range goals {
		goals[i] = repair.Goal{
			Pattern: robotstest.Pattern(t),
			Allowed: rapid.Bool().Draw(t, "allowed"),
			Except:  rapid.SliceOfN(rapid.Custom(robotstest.Pattern), 0, 1).Draw(t, "except"),
			Agents:  rapid.SampledFrom(selections).Draw(t, "agents"),
		}
	}
	return goals
}

// isCorrect reports whether every URL gets the verdict of its goal, or else the one that it had.
func isCorrect(before, after *robots.File, goals []repair.Goal) bool {
	for _, agent := range everyone {
		oldRules := before.Rules(agent)
		newRules := after.Rules(agent)
		for _, url := range urls {
			want := oldRules.Verdict(url).Allowed
			for _, goal := range goals {
				region := robots.Region{Match: []string{goal.Pattern}, Except: goal.Except}
				if region.Has(url) && goal.Agents.Covers(agent) {
					want = goal.Allowed
				}
			}
			if newRules.Verdict(url).Allowed != want {
				return false
			}
		}
	}
	return true
}

// requireNoRedundantLine checks that each line added to an existing group changes some verdict.
func requireNoRedundantLine(t *rapid.T, before *robots.File, result repair.Result) {
	const emptyRule = "Disallow:"
	after := robots.Parse(result.After)
	for i, edit := range result.Edits {
		for j, line := range edit.Add {
			if edit.Line == 0 || line == emptyRule {
				continue
			}
			fewer := slices.Clone(result.Edits)
			fewer[i].Add = slices.Clone(edit.Add)
			fewer[i].Add[j] = emptyRule
			without := robots.Parse(repair.Apply(before.Text(), fewer).After)
			changes := robots.NewProver().Diff(after, without, everyone, 1)
			require.NotEmpty(t, changes, "%q is redundant in\n%s", line, result.After)
		}
	}
}
