//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/robotsaudit/robotsaudit/audit/history"
)

// program returns robotsaudit as a process of its own, after a shell command such as ulimit.
func program(t *testing.T, setUp string, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", setUp + `; exec "$0" "$@"`, self}, args...)...)
	cmd.Env = append(os.Environ(), asProgram+"=1")
	return cmd
}

// portfolio audits some sites once, takes in a reviewer's note, and types a
// second one that no run has seen. Their files differ on every request.
func portfolio(t *testing.T, sites int, wait func(*http.Request)) {
	t.Helper()
	var edition atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		wait(r)
		fmt.Fprintf(w, "User-agent: *\nDisallow: /%d\n", edition.Add(1))
	}))
	t.Cleanup(server.Close)
	var entries []string
	for i := range sites {
		entries = append(entries, fmt.Sprintf("{site: 'http://s%d.test', connect_to: '%s'}", i, server.Listener.Addr()))
	}
	begin(t, nil, map[string]string{"robotsaudit.yaml": "expect: {blocked: /private}\nfetch: {per_address: 500}\nsites: [" + strings.Join(entries, ", ") + "]"})
	for _, cell := range []string{"P2", "P3"} {
		expect(t, "run", 1)
		book, err := excelize.OpenFile("reports/report.xlsx")
		require.NoError(t, errors.Join(err, book.SetCellValue("Findings", cell, "Note "+cell), book.Save()))
	}
}

func requireWhole(t *testing.T) {
	t.Helper()
	require.True(t, strings.HasSuffix(get(t, "reports/report.html"), "</html>\n"))
	book, err := excelize.OpenFile("reports/report.xlsx")
	require.NoError(t, err)
	for _, cell := range []string{"P2", "P3"} {
		note, err := book.GetCellValue("Findings", cell)
		require.NoError(t, err)
		require.Equal(t, "Note "+cell, note)
	}
	store, err := history.Open("robotsaudit.history.db")
	require.NoError(t, err)
	defer store.Close()
	first, err := store.Timeline(must(store.Sites())[0])
	require.NoError(t, err)
	keys := must(store.Sites())
	last, err := store.Timeline(keys[len(keys)-1])
	require.NoError(t, err)
	require.Len(t, last.Versions, len(first.Versions), "a run is stored for all its sites or for none")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestKilledAtAHundredMoments(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a hundred processes")
	}
	portfolio(t, 20, func(*http.Request) {})
	start := time.Now()
	_ = program(t, ":", "run", "--out", "elsewhere").Run()
	whole, moments, killed := time.Since(start), rand.New(rand.NewPCG(9309, 0)), 0
	for range 100 {
		cmd := program(t, ":", "run")
		require.NoError(t, cmd.Start())
		time.Sleep(time.Duration(moments.Float64() * 1.1 * float64(whole)))
		_ = cmd.Process.Kill()
		if _ = cmd.Wait(); !cmd.ProcessState.Exited() {
			killed++
		}
		requireWhole(t)
	}
	t.Logf("%d of 100 runs were killed before they ended", killed)
	expect(t, "run", 1)
	requireWhole(t)
}

func TestAnInterruptReplacesNothing(t *testing.T) {
	var hang atomic.Bool
	asked := make(chan bool, 100)
	portfolio(t, 3, func(r *http.Request) {
		if hang.Load() {
			asked <- true
			<-r.Context().Done()
		}
	})
	hang.Store(true)
	before := get(t, "reports/report.html") + get(t, "robotsaudit.history.db")
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		var output bytes.Buffer
		cmd := program(t, ":", "run")
		cmd.Stdout, cmd.Stderr = &output, &output
		require.NoError(t, cmd.Start())
		for range 3 {
			<-asked
		}
		expect(t, "run", 2, "another run is already using the history")
		require.NoError(t, cmd.Process.Signal(signal))
		assert.EqualError(t, cmd.Wait(), "exit status 2")
		assert.Equal(t, "robotsaudit: interrupted; the reports and the history are as they were\n", output.String())
		assert.Equal(t, before, get(t, "reports/report.html")+get(t, "robotsaudit.history.db"))
	}
}

func TestOurOwnShortages(t *testing.T) {
	portfolio(t, 150, func(*http.Request) { time.Sleep(5 * time.Millisecond) })

	// A limit on the size of files makes writes fail as on a full disk.
	for _, args := range [][]string{{"run"}, {"run", "--no-history"}} {
		output, err := program(t, "ulimit -f 20", args...).CombinedOutput()
		assert.EqualError(t, err, "exit status 2")
		assert.Contains(t, string(output), "disk")
		requireWhole(t)
	}

	reader, writer, err := os.Pipe()
	require.NoError(t, errors.Join(err, reader.Close()))
	defer writer.Close()
	closedPipe := program(t, ":", "run")
	closedPipe.Stdout = writer
	assert.EqualError(t, closedPipe.Run(), "exit status 2")
	requireWhole(t)

	output, _ := program(t, "ulimit -n 40", "run").CombinedOutput()
	assert.Contains(t, string(output), "150 sites: 150 fail.")
	requireWhole(t)
}
