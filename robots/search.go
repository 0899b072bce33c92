package robots

import (
	"slices"
	"strings"
)

// This file holds the one search behind every proof. It looks for a path that
// matches all of a few required patterns and none of many excluded ones.
//
// Take any such path and fix where each required pattern's literals lie in it.
// Wherever all required patterns are at a star, put one placeholder in place of
// the text there. The result still matches the required patterns. It still
// matches no excluded one, because only a star matches a placeholder, and that
// star would have matched the original text too. So it is enough to try these
// templates: the ways of interleaving and overlapping the required patterns'
// literals. One wildcard pattern has a single template, and two have a handful.

// decision requires that winner decides the path in rules. A nil winner
// requires that no rule matches.
type decision struct {
	rules  *Ruleset
	winner *Rule
}

// searcher is the state of one search. Its methods take the path so far, and
// the suffix of each required glob that the path has not matched yet.
type searcher struct {
	prover    *Prover
	except    []string
	decisions []decision
	visited   map[string]bool
	result    Example
}

// search returns a URL in the region for which all the decisions hold.
func (p *Prover) search(region Region, decisions ...decision) (Example, bool) {
	s := searcher{prover: p, except: region.Except, decisions: decisions}
	required := requiredPatterns(region, decisions)
	if len(required) > 1 {
		// Most searches end here: one excluded pattern covers a required one.
		for _, pattern := range required {
			excluded := s.checkExcluded(mostGeneralPath(pattern))
			if excluded {
				return Example{}, false
			}
		}
	}
	globs := make([]string, len(required))
	for i, pattern := range required {
		globs[i] = toGlob(pattern)
	}
	slices.Sort(globs)
	globs = slices.Compact(globs)
	found := s.extend(make([]byte, 0, 64), globs)
	return s.result, found
}

func requiredPatterns(region Region, decisions []decision) []string {
	required := make([]string, 0, len(region.Match)+len(decisions)+1)
	required = append(required, region.Match...)
	for _, d := range decisions {
		if d.winner != nil {
			required = append(required, d.winner.Pattern)
		}
	}
	for _, pattern := range required {
		if strings.HasPrefix(pattern, "/") {
			return required
		}
	}
	// Every path starts with a slash.
	return append(required, "/")
}

// checkExcluded reports whether an exception, or a rule that outranks a required
// one, matches the path. Past the work limit it is always true, so that searches end.
func (s *searcher) checkExcluded(path string) bool {
	s.prover.addWork(stepsPerNode + len(s.except)*stepsPerMatch(path))
	if s.prover.overLimit() || matchAny(s.except, path) {
		return true
	}
	for _, d := range s.decisions {
		winner, steps := d.rules.winner(path)
		s.prover.addWork(steps)
		if d.rules.outranks(winner, d.winner) {
			return true
		}
	}
	return false
}

// nextStep is what the suffixes together require of the path's next byte.
type nextStep int

const (
	stepConflict nextStep = iota // two suffixes require different bytes
	stepAnyText                  // every suffix starts with a star
	stepEnd                      // a suffix is empty, so the path must end
	stepLiteral                  // one byte is required
)

// chooseStep returns the next step, and its byte if it is stepLiteral. A suffix
// that starts with a star may stay there, so it requires nothing.
func chooseStep(suffixes []string) (step nextStep, next byte) {
	stars := 0
	ended := false
	for _, suffix := range suffixes {
		switch {
		case suffix == "":
			ended = true
		case suffix[0] == '*':
			stars++
		case next != 0 && next != suffix[0]:
			return stepConflict, 0
		default:
			next = suffix[0]
		}
	}
	switch {
	case stars == len(suffixes):
		return stepAnyText, 0
	case ended:
		return stepEnd, 0
	default:
		return stepLiteral, next
	}
}

// extend grows the path until it matches every suffix, and reports whether that gave a result.
func (s *searcher) extend(path []byte, suffixes []string) bool {
	s.prover.addWork(stepsPerNode)
	if s.prover.overLimit() {
		return false
	}
	suffixes = slices.Clone(suffixes)
	for {
		step, next := chooseStep(suffixes)
		switch step {
		case stepConflict:
			return false
		case stepAnyText:
			return s.extendWithPlaceholder(path, suffixes)
		case stepEnd:
			if !allMatchEmpty(suffixes) {
				return false
			}
			return s.tryTemplate(string(path))
		case stepLiteral:
		}
		s.prover.addWork(len(suffixes))
		if s.prover.overLimit() {
			return false
		}
		found := s.tryOverlaps(path, suffixes, next)
		if found {
			return true
		}
		path = append(path, next)
		for i, suffix := range suffixes {
			if suffix[0] != '*' {
				suffixes[i] = suffix[1:]
			}
		}
	}
}

// tryOverlaps lets each suffix that is at a star start its next literal here,
// if that literal starts with the byte that the others require.
func (s *searcher) tryOverlaps(path []byte, suffixes []string, next byte) bool {
	for i, suffix := range suffixes {
		canOverlap := len(suffix) > 1 && suffix[0] == '*' && suffix[1] == next
		if !canOverlap {
			continue
		}
		found := s.extendPastStar(path, suffixes, i)
		if found {
			return true
		}
	}
	return false
}

// extendWithPlaceholder adds a placeholder where every suffix is at a star.
// Then it tries each suffix in turn as the one whose literal comes next.
func (s *searcher) extendWithPlaceholder(path []byte, suffixes []string) bool {
	path = append(path, placeholder...)
	if allMatchEmpty(suffixes) {
		return s.tryTemplate(string(path))
	}
	isNew := s.markVisited(path, suffixes)
	if !isNew {
		return false
	}
	// A pattern that matches up to a placeholder ends in a star, and matches all that follows.
	excluded := s.checkExcluded(string(path))
	if excluded {
		return false
	}
	for i, suffix := range suffixes {
		if suffix == "*" {
			continue
		}
		found := s.extendPastStar(path, suffixes, i)
		if found {
			return true
		}
	}
	return false
}

// extendPastStar is extend without the leading star of suffix i.
func (s *searcher) extendPastStar(path []byte, suffixes []string, i int) bool {
	withStar := suffixes[i]
	suffixes[i] = withStar[1:]
	found := s.extend(path, suffixes)
	suffixes[i] = withStar
	return found
}

func allMatchEmpty(suffixes []string) bool {
	for _, suffix := range suffixes {
		if suffix != "" && suffix != "*" {
			return false
		}
	}
	return true
}

// markVisited records the state, and reports whether it is new.
func (s *searcher) markVisited(path []byte, suffixes []string) (isNew bool) {
	if len(suffixes) == 1 {
		return true // With one glob, there is only one way to each state.
	}
	state := string(path) + "\n" + strings.Join(suffixes, "\n")
	if s.visited[state] {
		return false
	}
	if s.visited == nil {
		s.visited = map[string]bool{}
	}
	s.visited[state] = true
	s.prover.addWork(stepsPerNode + stepsPerStoredByte*len(state))
	return true
}

// tryTemplate turns a finished template into a real URL, and stores it as the result.
func (s *searcher) tryTemplate(template string) bool {
	excluded := s.checkExcluded(template)
	if excluded {
		return false
	}
	for literal := range strings.SplitSeq(template, placeholder) {
		if !isEscaped(literal) {
			return false // No crawler would send this.
		}
	}
	for url := range candidateURLs(template) {
		if !isEscaped(url) {
			continue
		}
		excluded = s.checkExcluded(url)
		if !excluded {
			s.result = Example{URL: url, template: template}
			return true
		}
	}
	// The rules exclude every text that was tried, but another text might work.
	s.prover.undecided = true
	return false
}
