// Package repair edits a robots.txt so that it meets a policy, proves that the
// result does so and changes nothing else, and writes the edits as a patch.
//
// It never removes a rule, and comments, order and line ends stay as they are.
package repair

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/robotsaudit/robotsaudit/robots"
)

// Request is what a repair must do.
type Request struct {
	Goals []Goal
	// Edits are made too. They must not change any verdict.
	Edits []Edit
	// IsReadOnly, if set, reports the lines to whose groups nothing may be added.
	IsReadOnly func(line int) bool
}

// Result is a repaired file.
type Result struct {
	Revision
	Edits []Edit // none if the file met the request already
}

var errTooLarge = errors.New("the file would be larger than the 500 KiB that crawlers read; shorten it first")

// Repair returns the file with the few additions that meet all the goals, and
// proves the result. The error says why there are none. A blank file gets at least one group.
func Repair(file *robots.File, request Request) (Result, error) {
	r := newRepairer(file, request)
	edits, err := r.findEdits()
	if err := r.firstError(err); err != nil {
		return Result{}, err
	}
	if len(edits) == 0 && strings.TrimSpace(file.Text()) == "" {
		edits = []Edit{{Line: endOfFile, Add: []string{"User-agent: *", emptyRule}}}
	}
	edits = append(edits, request.Edits...)
	result := Result{Revision: Apply(file.Text(), edits), Edits: edits}
	if len(edits) == 0 {
		return result, nil
	}
	if len(result.After) > robots.MaxSize {
		return Result{}, errTooLarge
	}
	err = r.verify(robots.Parse(result.After))
	if err := r.firstError(err); err != nil {
		return Result{}, err
	}
	return result, nil
}

// repairer is the state of one repair.
type repairer struct {
	prover       *robots.Prover
	original     *robots.File
	goals        []Goal
	isReadOnly   func(line int) bool
	agents       []robots.Agent // those whose verdicts the repair could change
	declarations func() *robots.Declarations
}

func newRepairer(file *robots.File, request Request) *repairer {
	return &repairer{
		prover:       robots.NewProver(),
		original:     file,
		goals:        normalizeGoals(request.Goals),
		isReadOnly:   request.IsReadOnly,
		agents:       affectedAgents(file, request.Goals),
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
	edits, remaining := r.insertInGroups(additions.named)
	edits = append(edits, newGroups(slices.Concat(remaining, additions.unnamed))...)
	edits = closeLastGroup(r.original, edits)
	if r.original.SplitReading() == r.original {
		return edits, nil
	}

	// Bing and Yandex group the lines of this file differently, so they may need more.
	// These lines all go in new groups, because the line numbers have changed.
	split := robots.Parse(Apply(r.original.Text(), edits).After).SplitReading()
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
				return fmt.Errorf(
					"no added lines give %s the right verdict on %s; edit its group by hand",
					agent,
					wrong.URL,
				)
			}
			proven[key] = true
		}
	}
	return nil
}
