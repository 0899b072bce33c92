package repair

import (
	"slices"
	"strings"

	"github.com/robotsaudit/robotsaudit/robots"
)

// This file decides where in the file the planned lines go.

// emptyRule blocks nothing, but ends a run of User-agent lines.
const emptyRule = "Disallow:"

// headerName is how crawlers read a whole User-Agent header in place of a name. Each such
// group is meant for another crawler, so each gets the added lines.
const headerName = "Mozilla"

// insertInGroups adds to each group the lines that all its agents need.
// It also returns the lines that fit in no group.
func (r *repairer) insertInGroups(additions []addition) (edits []Edit, remaining []addition) {
	file := r.original
	remaining = slices.Clone(additions)
	members := map[*robots.Group][]*addition{}
	for i := range remaining {
		a := &remaining[i]
		for j, group := range file.Rules(a.agent).Groups() {
			if j > 0 && strings.EqualFold(a.agent.String(), headerName) {
				a = &addition{agent: a.agent, lines: a.lines}
			}
			members[group] = append(members[group], a)
		}
	}
	// Later groups are tried first, because a CDN or a plug-in puts its own block at the top.
	groups := file.Groups()
	for i := range slices.Backward(groups) {
		group := &groups[i]
		isReadOnly := r.isReadOnly != nil && r.isReadOnly(group.LastLine)
		if len(members[group]) == 0 || group.FusedAt > 0 || isReadOnly {
			continue
		}
		common := takeCommonLines(members[group])
		if len(common) > 0 {
			edits = append(edits, Edit{Line: group.LastLine, Add: common})
		}
	}
	slices.Reverse(edits)
	return edits, remaining
}

// takeCommonLines removes and returns the lines that all the additions have.
func takeCommonLines(additions []*addition) []string {
	counts := map[string]int{}
	for _, a := range additions {
		for _, line := range a.lines {
			counts[line]++
		}
	}
	var common []string
	for i, a := range additions {
		var others []string
		for _, line := range a.lines {
			if counts[line] != len(additions) {
				others = append(others, line)
			} else if i == 0 {
				common = append(common, line)
			}
		}
		a.lines = others
	}
	return common
}

// newGroups returns a group at the end of the file for each distinct list of lines.
func newGroups(additions []addition) []Edit {
	type group struct{ names, lines []string }
	var groups []*group
	byLines := map[string]*group{}
	for _, a := range additions {
		if len(a.lines) == 0 {
			continue
		}
		key := strings.Join(a.lines, "\n")
		g := byLines[key]
		if g == nil {
			g = &group{lines: a.lines}
			byLines[key] = g
			groups = append(groups, g)
		}
		g.names = append(g.names, "User-agent: "+a.agent.String())
	}
	var edits []Edit
	for _, g := range groups {
		edits = append(edits, Edit{Line: endOfFile, Add: slices.Concat(g.names, g.lines)})
	}
	return edits
}

// closeLastGroup keeps new groups from joining a last group that has no rules.
func closeLastGroup(file *robots.File, edits []Edit) []Edit {
	groups := file.Groups()
	if len(groups) == 0 {
		return edits
	}
	last := groups[len(groups)-1]
	if last.Closed {
		return edits
	}
	for i, edit := range edits {
		switch edit.Line {
		case last.LastLine:
			return edits // This edit closes the group.
		case endOfFile:
			return slices.Insert(edits, i, Edit{Line: last.LastLine, Add: []string{emptyRule}})
		}
	}
	return edits
}
