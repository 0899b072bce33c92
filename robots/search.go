package robots

import (
	"slices"
	"strings"
)

// This file holds the one search behind every proof. It looks for a path that
// matches all of a few patterns and none of many others.
//
// Take any such path and fix where each wanted pattern's literals lie in it.
// Wherever all wanted patterns are at a star, put one filler in place of the
// text there. The result still matches the wanted patterns. It still matches
// no avoided one, because only a star matches a filler, and that star would
// have matched the original text too. So it is enough to try these skeletons:
// the ways of interleaving and overlapping the wanted patterns' literals. One
// wildcard pattern has a single skeleton, and two have a handful.

// decision requires that rule decides the path in rules; nil means no rule.
type decision struct {
	rules *Ruleset
	rule  *Rule
}

type search struct {
	*Prover
	except    []string
	decisions []decision
	globs     []string
	seen      map[string]bool
	found     Example
}

// search returns a URL in the region for which all the decisions hold.
func (p *Prover) search(region Region, decisions ...decision) (Example, bool) {
	s := search{Prover: p, except: region.Except, decisions: decisions}
	wanted := append(make([]string, 0, len(region.Match)+len(decisions)+1), region.Match...)
	for _, d := range decisions {
		if d.rule != nil {
			wanted = append(wanted, d.rule.Pattern)
		}
	}
	if !slices.ContainsFunc(wanted, func(pattern string) bool { return strings.HasPrefix(pattern, "/") }) {
		wanted = append(wanted, "/")
	}
	for _, pattern := range wanted {
		// Most searches end here: one avoided pattern covers a wanted one.
		if len(wanted) > 1 && s.avoided(loosest(pattern)) {
			return Example{}, false
		}
		s.globs = append(s.globs, glob(pattern))
	}
	slices.Sort(s.globs)
	s.globs = slices.Compact(s.globs)
	ok := s.extend(make([]byte, 0, 64), s.globs)
	return s.found, ok
}

// avoided reports whether an exception, or a rule that outranks a wanted one,
// matches the path. Past the work bound everything is, so that searches end.
func (s *search) avoided(path string) bool {
	s.spend(stepsPerNode + len(s.except)*matchSteps(path))
	if s.work < 0 || slices.ContainsFunc(s.except, func(pattern string) bool { return Match(pattern, path) }) {
		return true
	}
	return slices.ContainsFunc(s.decisions, func(d decision) bool {
		best, steps := d.rules.decide(path)
		s.spend(steps)
		return d.rules.outranks(best, d.rule)
	})
}

// extend grows path until it has used up the rest of every glob. A rest that
// starts with a star may wait there; any other dictates the next byte.
func (s *search) extend(path []byte, rests []string) bool {
	if !s.spend(stepsPerNode) {
		return false
	}
	rests = slices.Clone(rests)
	for {
		next, ended, free := byte(0), false, 0
		for _, rest := range rests {
			switch {
			case rest == "":
				ended = true
			case rest[0] == '*':
				free++
			case next != 0 && next != rest[0]:
				return false
			default:
				next = rest[0]
			}
		}
		switch {
		case free == len(rests):
			return s.bridge(path, rests)
		case ended:
			return !slices.ContainsFunc(rests, func(rest string) bool { return rest != "" && rest != "*" }) && s.accept(string(path))
		case !s.spend(len(rests)):
			return false
		}
		// A waiting glob may start its next literal here, overlapping the others.
		for i, rest := range rests {
			if len(rest) > 1 && rest[0] == '*' && rest[1] == next && s.startLiteral(path, rests, i) {
				return true
			}
		}
		path = append(path, next)
		for i, rest := range rests {
			if rest[0] != '*' {
				rests[i] = rest[1:]
			}
		}
	}
}

// bridge puts a filler where all globs wait, and lets each go next in turn.
func (s *search) bridge(path []byte, rests []string) bool {
	path = append(path, filler...)
	if !slices.ContainsFunc(rests, func(rest string) bool { return rest != "*" }) {
		return s.accept(string(path))
	}
	// A pattern that matches up to a filler ends in a star, and matches all that follows.
	if s.visited(path, rests) || s.avoided(string(path)) {
		return false
	}
	for i, rest := range rests {
		if rest != "*" && s.startLiteral(path, rests, i) {
			return true
		}
	}
	return false
}

func (s *search) startLiteral(path []byte, rests []string, i int) bool {
	waiting := rests[i]
	rests[i] = waiting[1:]
	found := s.extend(path, rests)
	rests[i] = waiting
	return found
}

// visited records the state, and reports whether the search has been in it.
func (s *search) visited(path []byte, rests []string) bool {
	if len(rests) == 1 {
		return false
	}
	state := string(path) + "\n" + strings.Join(rests, "\n")
	if s.seen[state] {
		return true
	}
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	s.seen[state] = true
	s.spend(stepsPerNode + 16*len(state)) // memory is work too
	return false
}

// accept tests a finished skeleton and turns it into a real URL.
func (s *search) accept(skeleton string) bool {
	if s.avoided(skeleton) {
		return false
	}
	for piece := range strings.SplitSeq(skeleton, filler) {
		if Escape(piece) != piece {
			return false // no crawler would send this
		}
	}
	for url := range spellOut(skeleton) {
		if Escape(url) == url && !s.avoided(url) {
			s.found = Example{URL: url, skeleton: skeleton}
			return true
		}
	}
	// The rules spell out every text tried, so the skeleton may or may not be real.
	s.undecided = true
	return false
}
