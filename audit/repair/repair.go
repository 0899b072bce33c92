// Package repair edits a robots.txt so that it meets a policy, and proves that
// the result does so and changes nothing else.
//
// It only ever adds rules, so comments, order and line ends stay as they are.
package repair

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/robotsaudit/robotsaudit/robots"
)

// Result is a repaired file.
type Result struct {
	Text  string
	Edits []Edit // none if the file met the goals already
}

// Repair returns the file with the few additions that meet all the goals, and
// proves the result. The error says why there are none.
func Repair(file *robots.File, goals []Goal) (Result, error) {
	r := newRepairer(file, goals)
	edits, err := r.findEdits()
	if err := r.firstError(err); err != nil {
		return Result{}, err
	}
	if len(edits) == 0 {
		return Result{Text: file.Text()}, nil
	}
	text := Apply(file.Text(), edits)
	err = r.verify(robots.Parse(text))
	if err := r.firstError(err); err != nil {
		return Result{}, err
	}
	return Result{Text: text, Edits: edits}, nil
}

// Edits returns the edits that [Repair] would make, without the final proof,
// which takes longer than finding them.
func Edits(file *robots.File, goals []Goal) ([]Edit, error) {
	r := newRepairer(file, goals)
	edits, err := r.findEdits()
	if err := r.firstError(err); err != nil {
		return nil, err
	}
	return edits, nil
}

// repairer is the state of one repair.
type repairer struct {
	prover       *robots.Prover
	original     *robots.File
	goals        []Goal
	agents       []robots.Agent // those whose verdicts the repair could change
	declarations func() *robots.Declarations
}

func newRepairer(file *robots.File, goals []Goal) *repairer {
	return &repairer{
		prover:       robots.NewProver(),
		original:     file,
		goals:        normalizeGoals(goals),
		agents:       affectedAgents(file, goals),
		declarations: sync.OnceValue(file.Declarations),
	}
}

// firstError returns the prover's error, or else err. After a proof has
// failed, any other result may be wrong.
func (r *repairer) firstError(err error) error {
	if proofErr := r.prover.Err(); proofErr != nil {
		return proofErr
	}
	return err
}

func (r *repairer) findEdits() ([]Edit, error) {
	additions, err := r.plan(r.original, r.agents)
	if err != nil {
		return nil, err
	}
	edits, remaining := insertInGroups(r.original, additions.named)
	edits = append(edits, newGroups(slices.Concat(remaining, additions.unnamed))...)
	edits = closeLastGroup(r.original, edits)
	if r.original.SplitReading() == r.original {
		return edits, nil
	}

	// Bing and Yandex group the lines of this file differently, so they may need more.
	// These lines all go in new groups, because the line numbers have changed.
	split := robots.Parse(Apply(r.original.Text(), edits)).SplitReading()
	additions, err = r.plan(split, splitReadingAgents(split))
	if err != nil {
		return nil, err
	}
	edits = append(edits, newGroups(slices.Concat(additions.named, additions.unnamed))...)
	return closeLastGroup(r.original, edits), nil
}

// verify proves the repair on the text itself, and trusts nothing of the plan.
func (r *repairer) verify(repaired *robots.File) error {
	type proofKey struct {
		before, after *robots.Ruleset
		goals         string
	}
	proven := map[proofKey]bool{}
	for _, audience := range repaired.Audiences(r.agents) {
		for _, agent := range audience.Agents {
			goals, goalsKey := goalsFor(agent, r.goals)
			key := proofKey{before: r.original.Rules(agent), after: audience.Rules, goals: goalsKey}
			if proven[key] {
				continue
			}
			wrong, found := newSpec(r.prover, key.before, goals).findViolation(key.after)
			if found {
				return verificationError(repaired, agent, wrong.URL)
			}
			proven[key] = true
		}
	}
	return nil
}

func verificationError(repaired *robots.File, agent robots.Agent, url string) error {
	if len(repaired.Text()) > robots.MaxSize {
		return errors.New("the added lines would push rules past the 500 KiB that crawlers read; " +
			"shorten the file first")
	}
	return fmt.Errorf("no added lines give %s the right verdict on %s; edit its group by hand", agent, url)
}
