package main

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestCases runs the scripts in testdata/cases. Each is a small site and the result that is right
// for it. Unlike a transcript, that result is never rewritten.
func TestCases(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "../../testdata/cases",
		Setup: setUpScript,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": requireExit,
			"write": writeQuoted,
		},
	})
}

// requireExit is the command "exits CODE[,CODE...] PROGRAM ARG...".
func requireExit(ts *testscript.TestScript, _ bool, args []string) {
	code := execForCode(ts, args[1:])
	if !slices.Contains(strings.Split(args[0], ","), strconv.Itoa(code)) {
		ts.Fatalf("the exit code is %d, not %s", code, args[0])
	}
}
