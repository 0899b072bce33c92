package check

import (
	"slices"

	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/crawlers"
)

// agreedAudiences is like File.Audiences, for a check that looks for a fault. It leaves out a crawler that was seen
// to keep fused groups apart, unless it has the fault in its own reading too. fused-groups reports the rest.
func agreedAudiences(file *robots.File, agents []robots.Agent, hasFault func(robots.Audience) bool) []robots.Audience {
	split := file.SplitReading()
	if split == file {
		return file.Audiences(agents)
	}
	agreed := slices.DeleteFunc(slices.Clone(agents), func(agent robots.Agent) bool {
		return splitsRuns(agent) && !hasFault(robots.Audience{Rules: split.Rules(agent), Agents: []robots.Agent{agent}})
	})
	return file.Audiences(agreed)
}

func splitsRuns(agent robots.Agent) bool { return crawlers.Of(agent).SplitsRuns }
