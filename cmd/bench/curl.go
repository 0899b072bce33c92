//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
)

// curlSettings are tried once each. --parallel-max-host lets curl use one connection for a site's two requests.
var curlSettings = []string{
	"--parallel-max 1000 --parallel-max-host 1",
	"--parallel-max 2000 --parallel-max-host 1",
	"--parallel-max 4000 --parallel-max-host 1",
	"--parallel-max 8000 --parallel-max-host 1",
	"--parallel-max 300 --parallel-immediate",
	"--parallel-max 1000 --parallel-immediate",
}

// fastestCurl returns the setting with which curl downloads the robots.txt files and home pages soonest.
func (b *bench) fastestCurl(server *server) (setting string, runs *series) {
	b.writeFile("curl.cfg", joinLines(*siteCount, func(site int) string {
		const entry = "url = %s%s\noutput = /dev/null\n"
		return fmt.Sprintf(entry, server.origin(site), "/robots.txt") + fmt.Sprintf(entry, server.origin(site), "/")
	}))
	help := must(exec.Command(*curlPath, "--help", "all").Output())
	hasHostLimit := bytes.Contains(help, []byte("--parallel-max-host"))
	if !hasHostLimit {
		printRow("curl "+curlVersion()+" lacks its best setting", "the ratios are too good; use the latest curl")
	}

	var best measurement
	for _, candidate := range curlSettings {
		if !hasHostLimit && strings.Contains(candidate, "--parallel-max-host") {
			continue
		}
		m := b.measureCurl(candidate)
		printRow("  curl "+candidate, "%v", m)
		if setting == "" || m.wall < best.wall {
			setting = candidate
			best = m
		}
	}
	return setting, &series{measure: func() measurement { return b.measureCurl(setting) }}
}

func (b *bench) measureCurl(setting string) measurement {
	args := "--silent --fail --compressed --config curl.cfg --cacert " + caFile + " --parallel " + setting
	return b.measureProcess(*curlPath, invocation{args: strings.Fields(args)})
}

func curlVersion() string {
	output := must(exec.Command(*curlPath, "--version").Output())
	return strings.Fields(string(output))[1]
}
