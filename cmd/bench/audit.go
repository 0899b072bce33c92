//go:build linux

package main

import "os"

// configText returns a config with the benchmark's policy. The sites are YAML list items, one a line.
func configText(sites string) string {
	return "expect: [{blocked: /private}, {sitemap: present}]\n" +
		"fetch: {ca_file: " + caFile + "}\n" +
		"sites:\n" + sites
}

// auditRun is a first "robotsaudit run". Without flags it has all checks, a new history and both reports.
type auditRun struct {
	sites        string // YAML list items, one a line
	flags        []string
	allowUnknown bool
}

func (b *bench) measureAudit(program string, run auditRun) measurement {
	b.writeFile("robotsaudit.yaml", configText(run.sites))
	panicOnError(os.RemoveAll(b.path("robotsaudit.history.db")))
	args := append([]string{"run"}, run.flags...)
	return b.measureProcess(program, invocation{args: args, allowUnknown: run.allowUnknown})
}
