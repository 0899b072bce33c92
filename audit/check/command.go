package check

import (
	"regexp"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/policy"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// commandLead starts the last line of advice that ends in a command.
var commandLead = "\n" + words.ForOperator("To get the repaired file, run: ")

// fixCommand returns the command that repairs the site's file under the policy of this audit.
func (c *Checker) fixCommand() string {
	args := append([]string{"robotsaudit", "fix"}, targetArgs(c.in.Site)...)
	args = append(args, c.in.Policy.Args...)
	args = append(args, "--output", "robots-fixed.txt")
	for i, arg := range args {
		args[i] = quoteForShell(arg)
	}
	return strings.Join(args, " ")
}

func targetArgs(site *policy.Site) []string {
	if site.Origin.IsZero() {
		return []string{site.LocalFile.Path}
	}
	args := []string{site.Origin.String()}
	if site.LocalFile != nil {
		args = append(args, "--robots-file", site.LocalFile.Path)
	}
	if site.ConnectTo != "" {
		args = append(args, "--connect-to", site.ConnectTo)
	}
	return args
}

var needsNoQuotes = regexp.MustCompile(`^[\w./:=-]+$`)

// quoteForShell uses single quotes, because sh and PowerShell both expand nothing inside them.
func quoteForShell(arg string) string {
	if needsNoQuotes.MatchString(arg) {
		return arg
	}
	return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
}
