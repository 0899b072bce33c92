// Package repair edits a robots.txt so that it meets a policy, and proves that
// the result does so and changes nothing else.
//
// It only ever adds rules, so comments, order and line ends stay as they are.
package repair

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// Goal says that some agents must get one verdict on all URLs of a pattern.
type Goal struct {
	Pattern string
	Except  []string
	Allowed bool
	Agents  crawlers.Selection
}

func (g *Goal) region() robots.Region {
	return robots.Region{Match: []string{g.Pattern}, Except: g.Except}
}

// Edit inserts lines.
type Edit struct {
	After int // a line of the original file, or 0 for its end
	Lines []string
}

// Result is a repaired file.
type Result struct {
	Text  string
	Edits []Edit // none if the file met the goals already
}

// Repair returns the file with the few additions that meet all the goals, and
// proves the result. The error says why there are none.
func Repair(file *robots.File, goals []Goal) (Result, error) {
	r := newRepairer(file, goals)
	edits, err := r.edits()
	result := Result{Text: file.Text(), Edits: edits}
	if len(edits) > 0 {
		result.Text = Apply(file.Text(), edits)
		err = r.verify(robots.Parse(result.Text))
	}
	if err := cmp.Or(r.prover.Err(), err); err != nil {
		return Result{}, err
	}
	return result, nil
}

// Edits returns the edits that [Repair] would make, without the closing proof,
// which takes longer than finding them.
func Edits(file *robots.File, goals []Goal) ([]Edit, error) {
	r := newRepairer(file, goals)
	edits, err := r.edits()
	if err := cmp.Or(r.prover.Err(), err); err != nil {
		return nil, err
	}
	return edits, nil
}

type repairer struct {
	prover       *robots.Prover
	original     *robots.File
	goals        []Goal
	agents       []robots.Agent
	declarations func() *robots.Declarations
}

func newRepairer(file *robots.File, goals []Goal) *repairer {
	r := &repairer{prover: robots.NewProver(), original: file, goals: goals}
	r.agents = r.concerned()
	r.declarations = sync.OnceValue(file.Declarations)
	return r
}

func (r *repairer) edits() ([]Edit, error) {
	edits, err := r.plan(r.original, r.agents, true)
	if err != nil {
		return nil, err
	}
	if edits = closeLastGroup(r.original, edits); r.original.SplitReading() == r.original {
		return edits, nil
	}
	// Bing and Yandex may still get in where they group the lines differently.
	split := robots.Parse(Apply(r.original.Text(), edits)).SplitReading()
	more, err := r.plan(split, r.splitters(split), false)
	if err != nil {
		return nil, err
	}
	return closeLastGroup(r.original, append(edits, more...)), nil
}

// concerned returns the agents whose verdicts a repair could touch: those that
// the file or a goal names, and those that fall back to one a goal names.
func (r *repairer) concerned() []robots.Agent {
	agents := crawlers.Everyone(r.original)
	var named []robots.Agent
	for _, goal := range r.goals {
		followers := crawlers.Where(func(c crawlers.Crawler) bool { return c.Follows(goal.Agents.Agents) })
		named = crawlers.Union(crawlers.Union(crawlers.Union(named, goal.Agents.Agents), goal.Agents.Except), followers)
	}
	agents = crawlers.Union(agents, named)
	return parentsFirst(agents)
}

// parentsFirst puts each agent after the one that it falls back to.
func parentsFirst(agents []robots.Agent) []robots.Agent {
	slices.SortStableFunc(agents, func(a, b robots.Agent) int { return len(a.Tokens) - len(b.Tokens) })
	return agents
}

// splitters returns the agents to repair for under the split reading: those
// that read so, and "*" if one of them obeys it.
func (r *repairer) splitters(split *robots.File) []robots.Agent {
	agents := parentsFirst(crawlers.Where(func(c crawlers.Crawler) bool { return c.SplitsRuns }))
	if slices.ContainsFunc(agents, func(a robots.Agent) bool { return !slices.ContainsFunc(a.Tokens, split.Names) }) {
		agents = slices.Insert(agents, 0, robots.NewAgent())
	}
	return agents
}

// goalsOf returns the goals that cover the agent, and a key for that set.
func (r *repairer) goalsOf(agent robots.Agent) (goals []*Goal, key string) {
	covered := make([]byte, len(r.goals))
	for i := range r.goals {
		if r.goals[i].Agents.Covers(agent) {
			goals, covered[i] = append(goals, &r.goals[i]), 1
		}
	}
	return goals, string(covered)
}

// verify proves the repair on the text itself, trusting nothing of the plan.
func (r *repairer) verify(repaired *robots.File) error {
	type proof struct {
		before, after *robots.Ruleset
		goals         string
	}
	done := map[proof]bool{}
	for _, audience := range repaired.Audiences(r.agents) {
		for _, agent := range audience.Agents {
			goals, key := r.goalsOf(agent)
			if p := (proof{r.original.Rules(agent), audience.Rules, key}); !done[p] {
				done[p] = true
				s := newSolver(r.prover, p.before, goals)
				if fault, found := s.fault(p.after); found && len(repaired.Text()) > robots.MaxSize {
					return errors.New("the added lines would push rules past the 500 KiB that crawlers read; shorten the file first")
				} else if found {
					return fmt.Errorf("no added lines give %s the right verdict on %s; edit its group by hand", agent, fault.URL)
				}
			}
		}
	}
	return nil
}
