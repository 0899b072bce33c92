package change

import (
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// declarationChanges returns the sitemaps and signals that were added or removed.
func (f files) declarationChanges(agents []robots.Agent) []result.Change {
	was, now := f.before.Declarations(), f.after.Declarations()
	diff := declarationDiff{agents: map[declarationEdit][]string{}}
	diff.compare(was.General, now.General)
	for _, agent := range agents {
		diff.compare(was.For(agent), now.For(agent), agent.String())
	}
	changes := make([]result.Change, len(diff.edits))
	for i, edit := range diff.edits {
		changes[i] = f.describeDeclarationEdit(edit, diff.agents[edit])
	}
	return changes
}

type declarationEdit struct {
	effect result.Effect // Added or Removed
	robots.Declaration
}

// declarationDiff collects each edit once, with all the agents that it is for.
type declarationDiff struct {
	edits  []declarationEdit
	agents map[declarationEdit][]string
}

func (d *declarationDiff) compare(was, now []robots.Declaration, agents ...string) {
	for _, declaration := range onlyIn(was, now) {
		d.add(declarationEdit{effect: result.Removed, Declaration: declaration}, agents)
	}
	for _, declaration := range onlyIn(now, was) {
		d.add(declarationEdit{effect: result.Added, Declaration: declaration}, agents)
	}
}

func (d *declarationDiff) add(edit declarationEdit, agents []string) {
	known, seen := d.agents[edit]
	if !seen {
		d.edits = append(d.edits, edit)
	}
	d.agents[edit] = append(known, agents...)
}

// onlyIn returns the declarations of a that b lacks, each once. Lines do not count.
func onlyIn(a, b []robots.Declaration) []robots.Declaration {
	type content struct{ key, value string }
	seen := map[content]bool{}
	for _, d := range b {
		seen[content{key: d.Key, value: d.Value}] = true
	}
	var only []robots.Declaration
	for _, d := range a {
		c := content{key: d.Key, value: d.Value}
		if !seen[c] {
			seen[c] = true
			only = append(only, d)
		}
	}
	return only
}

func (f files) describeDeclarationEdit(edit declarationEdit, agents []string) result.Change {
	line := edit.Key + ": " + edit.Value
	change := result.Change{Agents: agents, Now: edit.effect, Rule: words.Visible(line)}
	if edit.effect == result.Removed {
		change.OldLine = edit.Line
	} else {
		change.Line = edit.Line
		change.EditedLine = edit.Line
	}
	what := words.Quote(line) + " " + f.predicate(edit.effect, 1)
	if len(agents) > 0 {
		what += " for " + words.List(agents)
	}
	change.Message = what + " (" + f.place(change.Line, change.OldLine) + ")."
	change.Summary = what + "."
	change.Signature = signatureOf(change, agents)
	return change
}
