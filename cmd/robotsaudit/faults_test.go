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

// everyRequest is a policy that makes each kind of request.
const everyRequest = `expect:
- blocked: /private
- indexable: {from: urls.txt}
- sitemap: indexable
- {served: /, agents: Googlebot}
`

var requestKinds = map[string]func(*http.Request) bool{
	"robots.txt":     isFor("/robots.txt"),
	"home page":      isFor("/"),
	"key URL":        isFor("/key"),
	"sitemap":        isFor("/sitemap.txt"),
	"sitemap sample": isFor("/listed"),
	"crawler's name": func(r *http.Request) bool { return strings.Contains(r.UserAgent(), "Googlebot") },
}

func isFor(path string) func(*http.Request) bool {
	return func(r *http.Request) bool { return r.URL.Path == path }
}

// serveEdition answers for a site whose robots.txt has the edition's number in it.
func serveEdition(w http.ResponseWriter, r *http.Request, edition int64) {
	switch r.URL.Path {
	case "/robots.txt":
		fmt.Fprintf(w, "User-agent: *\nDisallow: /%d\nSitemap: http://%s/sitemap.txt\n", edition, r.Host)
	case "/sitemap.txt":
		fmt.Fprintf(w, "http://%s/listed\n", r.Host)
	case "/", "/key", "/listed":
		fmt.Fprintf(w, "<!doctype html><title>%s</title><h1>%[1]s</h1>", r.URL.Path)
	default:
		http.NotFound(w, r)
	}
}

// newReviewedPortfolio audits some sites, takes in a reviewer's note, and types a
// second one that no run has seen. The sites' files differ on every request.
func newReviewedPortfolio(t *testing.T, sites int, beforeAnswer func(*http.Request)) *workspace {
	t.Helper()
	var edition atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		beforeAnswer(r)
		serveEdition(w, r, edition.Add(1))
	}))
	t.Cleanup(server.Close)
	var config strings.Builder
	config.WriteString(everyRequest + "fetch: {per_address: 500}\nsites:\n")
	for i := range sites {
		fmt.Fprintf(&config, "- {site: 'http://s%d.test', connect_to: '%s'}\n", i, server.Listener.Addr())
	}
	w := newWorkspace(t, map[string]string{"robotsaudit.yaml": config.String(), "urls.txt": "/key\n"})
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

const interrupted = "robotsaudit: interrupted; the reports and the history are as they were\n"

// stored returns the page and the history, to show that they have not changed.
func (w *workspace) stored() string {
	return w.read("reports/report.html") + w.read("robotsaudit.history.db")
}

func TestASignalDuringAnyRequestReplacesNothing(t *testing.T) {
	var hangs atomic.Pointer[func(*http.Request) bool]
	asked := make(chan bool)
	w := newReviewedPortfolio(t, 1, func(r *http.Request) {
		if isKind := hangs.Load(); isKind != nil && (*isKind)(r) {
			asked <- true
			<-r.Context().Done()
		}
	})
	before := w.stored()
	for kind, isKind := range requestKinds {
		hangs.Store(&isKind)
		for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, os.Kill} {
			var output bytes.Buffer
			cmd := w.command("robotsaudit", "run")
			cmd.Stdout, cmd.Stderr = &output, &output
			require.NoError(t, cmd.Start())
			select {
			case <-asked:
			case <-time.After(time.Minute):
				require.Fail(t, "the request never came", kind)
			}
			assert.Contains(t, w.mustExit(2, "run"), "another run is already using the history")
			require.NoError(t, cmd.Process.Signal(signal))
			err := cmd.Wait()
			if signal != os.Kill {
				assert.EqualError(t, err, "exit status 2", kind)
				assert.Equal(t, interrupted, output.String(), kind)
			}
			assert.Equal(t, before, w.stored(), kind)
		}
	}
}

// A write to a full pipe stands for any work that does not look at the context, and it lasts as long as the test needs.
func TestASignalEndsARunThatIsBusy(t *testing.T) {
	w := newReviewedPortfolio(t, 100, func(*http.Request) {})
	before := w.stored()
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer reader.Close()
	var stderr bytes.Buffer
	cmd := w.command("robotsaudit", "run", "--out", "-", "--format", "json")
	cmd.Stdout, cmd.Stderr = writer, &stderr
	require.NoError(t, cmd.Start())
	require.NoError(t, writer.Close())
	_, err = reader.Read(make([]byte, 1))
	require.NoError(t, err)

	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))

	assert.EqualError(t, cmd.Wait(), "exit status 2")
	assert.Equal(t, interrupted, stderr.String())
	w.requireWhole()
	assert.Equal(t, before, w.stored())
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
