package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/xuri/excelize/v2"
)

// TestScripts runs the scripts in testdata/script. Each holds a transcript of its
// commands with their whole output, which .ci/update rewrites.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "../../testdata/script",
		UpdateScripts: *update,
		Setup:         setUpScript,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"$":     runAndRecord,
			"show":  showInTranscript,
			"write": writeQuoted,
			"type":  typeInWorkbook,
		},
	})
}

type internetKey struct{}

func setUpScript(env *testscript.Env) error {
	n, err := startInternet(env.WorkDir)
	if err != nil {
		return err
	}
	env.Defer(n.close)
	env.Values[internetKey{}] = n
	env.Vars = append(env.Vars, n.environment()...)
	env.Setenv(clockVariable, scriptStart.Format(time.RFC3339))
	env.Setenv("SERVER", n.address())
	env.Setenv("RECORDED", filepath.Join(env.WorkDir, ".recorded"))
	return nil
}

// clockVariable holds the time of a script's command. An hour passes before each, so that the order and
// length of events are the same every time.
const clockVariable = "ROBOTSAUDIT_TEST_TIME"

// scriptStart is the next midnight, so that the same runs share a day whenever the tests run.
var scriptStart = time.Now().UTC().AddDate(0, 0, 1).Truncate(24 * time.Hour)

func scriptClock() time.Time {
	at, err := time.Parse(time.RFC3339, os.Getenv(clockVariable))
	if err != nil { // it is unset outside scripts
		return time.Now()
	}
	return at
}

// runAndRecord is the command "$ PROGRAM ARG...". It records the output, the exit code and any alerts.
func runAndRecord(ts *testscript.TestScript, _ bool, args []string) {
	previous, err := time.Parse(time.RFC3339, ts.Getenv(clockVariable))
	ts.Check(err)
	ts.Setenv(clockVariable, previous.Add(time.Hour).Format(time.RFC3339))
	code := execForCode(ts, args)
	var entry strings.Builder
	fmt.Fprintf(&entry, "$ %s\n%s", strings.Join(args, " "), ts.ReadFile("stdout"))
	for line := range strings.Lines(ts.ReadFile("stderr")) {
		entry.WriteString("stderr: " + line)
	}
	for _, post := range ts.Value(internetKey{}).(*internet).takePosts() {
		fmt.Fprintf(&entry, "posted: %s\n", post)
	}
	if code != 0 {
		fmt.Fprintf(&entry, "[exit %d]\n", code)
	}
	record(ts, entry.String())
}

func execForCode(ts *testscript.TestScript, command []string) int {
	err := ts.Exec(command[0], command[1:]...)
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		return exit.ExitCode()
	}
	ts.Check(err)
	return 0
}

// showInTranscript is the command "show FILE [SHEET...]". It records a file, or the cells of a workbook's sheets.
func showInTranscript(ts *testscript.TestScript, _ bool, args []string) {
	name, sheets := args[0], args[1:]
	if len(sheets) == 0 {
		record(ts, "> "+name+"\n"+ts.ReadFile(name))
		return
	}
	book, err := excelize.OpenFile(ts.MkAbs(name))
	ts.Check(err)
	defer book.Close()
	for _, sheet := range sheets {
		rows, err := book.GetRows(sheet)
		ts.Check(err)
		var entry strings.Builder
		fmt.Fprintf(&entry, "> %s, %s\n", name, sheet)
		for _, row := range rows {
			fmt.Fprintln(&entry, strings.Join(row, " | "))
		}
		record(ts, entry.String())
	}
}

// writeQuoted is the command "write FILE TEXT", for text with escapes such as \r.
func writeQuoted(ts *testscript.TestScript, _ bool, args []string) {
	content, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(content), 0o600))
}

// typeInWorkbook is the command "type WORKBOOK CELL TEXT". It edits the Findings sheet, as a reviewer does.
func typeInWorkbook(ts *testscript.TestScript, _ bool, args []string) {
	book, err := excelize.OpenFile(ts.MkAbs(args[0]))
	ts.Check(err)
	defer book.Close()
	ts.Check(book.SetCellValue("Findings", args[1], args[2]))
	ts.Check(book.Save())
}

// times matches the dates and times that the program prints. Scripts use dates far from today, which it leaves alone.
var times = regexp.MustCompile(
	`20[2-8]\d-\d\d-\d\d([T -]\d\d:?\d\d(:?\d\d)?Z?(-\d\b)?)?` +
		`|\b\d\d? [A-Z][a-z]+( 20\d\d)?(,| at)? \d\d:\d\d` +
		`|\b\d\d? (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\b`,
)

// deflatedFiles matches the files in report.json, whose bytes depend on the compressor's version.
var deflatedFiles = regexp.MustCompile(`("[0-9a-f]{64}"):"[^"]*"`)

func record(ts *testscript.TestScript, entry string) {
	entry = times.ReplaceAllString(entry, "DATE")
	entry = deflatedFiles.ReplaceAllString(entry, `$1:"FILE"`)
	entry = strings.NewReplacer(ts.Getenv("SERVER"), "SERVER", "\r", `\r`).Replace(entry)
	file, err := os.OpenFile(ts.Getenv("RECORDED"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	ts.Check(err)
	defer file.Close()
	_, err = fmt.Fprintln(file, entry)
	ts.Check(err)
}
