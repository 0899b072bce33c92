//go:build unix

package main

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	historyFile = "robotsaudit.history.db"
	// oldFindings make the upgrade outgrow SQLite's cache, so that it writes to the file before it commits.
	oldFindings = 12_000
)

// newFormat1Portfolio returns a workspace, and the content of its history, which has format 1.
func newFormat1Portfolio(t *testing.T) (w *workspace, original string) {
	t.Helper()
	fixture, err := os.ReadFile("../../testdata/stored/history-1.db")
	require.NoError(t, err)
	w = newWorkspace(t, map[string]string{
		"robotsaudit.yaml": "sites: {site: a.test, robots_file: robots.txt}\nexpect: {blocked: /private}\n",
		"robots.txt":       "User-agent: *\nDisallow: /private\nAllow: /private/a\n",
		historyFile:        string(fixture),
	})
	db := w.openDatabase()
	defer db.Close()
	_, err = db.Exec(`
		WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)
		INSERT INTO findings
		SELECT NULL, site, 'old ' || n, check_id, target, expectation, severity, status, waived, told,
			message, marks, 1000 + n, 1001 + n, 'resolved'
		FROM copies, findings WHERE spell = 1`, oldFindings)
	require.NoError(t, err)
	return w, w.read(historyFile)
}

func (w *workspace) openDatabase() *sql.DB {
	w.t.Helper()
	db, err := sql.Open("sqlite", w.path(historyFile))
	require.NoError(w.t, err)
	return db
}

// requireOldOrUpgraded requires that the history is either the original, or is upgraded and has lost nothing.
func (w *workspace) requireOldOrUpgraded(original string) (isUpgraded bool) {
	t := w.t
	t.Helper()
	// This only reads, and must cope with the journal that an unfinished upgrade has left.
	require.Contains(t, w.mustExit(0, "history a.test"), "a.test")

	db := w.openDatabase()
	defer db.Close()
	var format, findings, notes int
	var integrity string
	require.NoError(t, db.QueryRow(`
		SELECT user_version, quick_check,
			(SELECT count(*) FROM findings WHERE id LIKE 'old %'), (SELECT count(*) FROM notes)
		FROM pragma_user_version, pragma_quick_check`).Scan(&format, &integrity, &findings, &notes))
	require.Equal(t, "ok", integrity)
	require.Equal(t, oldFindings, findings)
	require.Equal(t, 1, notes)
	if format > 1 {
		return true
	}
	isSame := original == w.read(historyFile) // Equal would print megabytes
	require.True(t, isSame, "the history has changed, but still has format 1")
	return false
}

func TestKilledDuringAnUpgrade(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts fifty processes")
	}
	w, original := newFormat1Portfolio(t)
	start := time.Now()
	w.mustExit(1, "run")
	wholeRun := time.Since(start)

	moments := rand.New(rand.NewPCG(9309, 0))
	halfWritten := 0
	for range 25 {
		w.write(historyFile, original)
		cmd := w.command("robotsaudit", "run")
		require.NoError(t, cmd.Start())
		time.Sleep(time.Duration(moments.Float64() * 1.1 * float64(wholeRun)))
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		wasWritten := w.read(historyFile) != original
		isUpgraded := w.requireOldOrUpgraded(original)
		if wasWritten && !isUpgraded {
			halfWritten++
		}
	}
	t.Logf("%d of 25 runs left a half-written history, which was restored", halfWritten)
	w.mustExit(1, "run")
	assert.True(t, w.requireOldOrUpgraded(original))
}

func TestTheDiskFillsDuringAnUpgrade(t *testing.T) {
	w, original := newFormat1Portfolio(t)
	// The smaller limits stop the journal, and the last ones stop the file from growing.
	const blockSize = 512
	for _, percent := range []int{1, 50, 90, 100, 105} {
		limit := fmt.Sprint("ulimit -f ", len(original)*percent/100/blockSize)
		output, err := w.limited(limit, "run").CombinedOutput()
		assert.EqualError(t, err, "exit status 2", limit)
		assert.Contains(t, string(output), "the disk is full", limit)
		require.False(t, w.requireOldOrUpgraded(original), limit)
	}
	w.mustExit(1, "run")
	assert.True(t, w.requireOldOrUpgraded(original))
}
