//go:build unix

package main

import (
	"bytes"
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

// limited returns robotsaudit as a command that runs after a shell command such as ulimit.
func (w *workspace) limited(limit string, args ...string) *exec.Cmd {
	return w.command("sh", append([]string{"-c", limit + `; exec "$0" "$@"`, "robotsaudit"}, args...)...)
}

var noteCells = []string{"F2", "F3"}

// newReviewedPortfolio audits some sites, takes in a reviewer's note, and types a
// second one that no run has seen. The sites' files differ on every request.
func newReviewedPortfolio(t *testing.T, sites int, beforeAnswer func(*http.Request)) *workspace {
	t.Helper()
	var edition atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		beforeAnswer(r)
		fmt.Fprintf(w, "User-agent: *\nDisallow: /%d\n", edition.Add(1))
	}))
	t.Cleanup(server.Close)
	var config strings.Builder
	config.WriteString("expect: {blocked: /private}\nfetch: {per_address: 500}\nsites:\n")
	for i := range sites {
		fmt.Fprintf(&config, "- {site: 'http://s%d.test', connect_to: '%s'}\n", i, server.Listener.Addr())
	}
	w := newWorkspace(t, map[string]string{"robotsaudit.yaml": config.String()})
	for _, cell := range noteCells {
		w.mustExit(1, "run")
		book, err := excelize.OpenFile(w.path("reports/report.xlsx"))
		require.NoError(t, err)
		require.NoError(t, book.SetCellValue("Findings", cell, "Note "+cell))
		require.NoError(t, book.Save())
	}
	return w
}

// requireWhole checks that the page, the notes and the history are undamaged.
func (w *workspace) requireWhole() {
	t := w.t
	t.Helper()
	require.True(t, strings.HasSuffix(w.read("reports/report.html"), "</html>\n"))
	book, err := excelize.OpenFile(w.path("reports/report.xlsx"))
	require.NoError(t, err)
	for _, cell := range noteCells {
		note, err := book.GetCellValue("Findings", cell)
		require.NoError(t, err)
		require.Equal(t, "Note "+cell, note)
	}
	store, err := history.Open(w.path("robotsaudit.history.db"))
	require.NoError(t, err)
	defer store.Close()
	keys, err := store.Sites()
	require.NoError(t, err)
	first, err := store.Timeline(keys[0])
	require.NoError(t, err)
	last, err := store.Timeline(keys[len(keys)-1])
	require.NoError(t, err)
	require.Len(t, last.Versions, len(first.Versions), "a run is stored for all its sites or for none")
}

func TestKilledAtAHundredMoments(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a hundred processes")
	}
	w := newReviewedPortfolio(t, 20, func(*http.Request) {})
	start := time.Now()
	w.mustExit(1, "run --out elsewhere")
	wholeRun := time.Since(start)

	moments := rand.New(rand.NewPCG(9309, 0))
	killed := 0
	for range 100 {
		cmd := w.command("robotsaudit", "run")
		require.NoError(t, cmd.Start())
		time.Sleep(time.Duration(moments.Float64() * 1.1 * float64(wholeRun)))
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		if !cmd.ProcessState.Exited() {
			killed++
		}
		w.requireWhole()
	}
	t.Logf("%d of 100 runs were killed before they ended", killed)
	w.mustExit(1, "run")
	w.requireWhole()
}

func TestAnInterruptReplacesNothing(t *testing.T) {
	const sites = 3
	var hang atomic.Bool
	asked := make(chan bool, 100)
	w := newReviewedPortfolio(t, sites, func(r *http.Request) {
		if hang.Load() {
			asked <- true
			<-r.Context().Done()
		}
	})
	hang.Store(true)
	stored := func() string { return w.read("reports/report.html") + w.read("robotsaudit.history.db") }
	before := stored()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		var output bytes.Buffer
		cmd := w.command("robotsaudit", "run")
		cmd.Stdout, cmd.Stderr = &output, &output
		require.NoError(t, cmd.Start())
		for range sites {
			<-asked
		}
		assert.Contains(t, w.mustExit(2, "run"), "another run is already using the history")
		require.NoError(t, cmd.Process.Signal(signal))
		assert.EqualError(t, cmd.Wait(), "exit status 2")
		assert.Equal(t, "robotsaudit: interrupted; the reports and the history are as they were\n", output.String())
		assert.Equal(t, before, stored())
	}
}

func TestOurOwnShortages(t *testing.T) {
	w := newReviewedPortfolio(t, 150, func(*http.Request) { time.Sleep(5 * time.Millisecond) })

	// A limit on the size of files makes writes fail as on a full disk.
	for _, args := range [][]string{{"run"}, {"run", "--no-history"}} {
		output, err := w.limited("ulimit -f 20", args...).CombinedOutput()
		assert.EqualError(t, err, "exit status 2")
		assert.Contains(t, string(output), "disk")
		w.requireWhole()
	}

	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	require.NoError(t, reader.Close())
	defer writer.Close()
	closedPipe := w.command("robotsaudit", "run")
	closedPipe.Stdout = writer
	assert.EqualError(t, closedPipe.Run(), "exit status 2")
	w.requireWhole()

	output, _ := w.limited("ulimit -n 40", "run").CombinedOutput()
	assert.Contains(t, string(output), "150 sites: 150 fail.")
	w.requireWhole()
}
