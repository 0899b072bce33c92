//go:debug x509usefallbackroots=1

package main

import (
	"context"
	"crypto/x509"
	"errors"
	"flag"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the transcripts and records")

// rootVariable holds the one certificate that the program trusts in tests.
const rootVariable = "ROBOTSAUDIT_TEST_ROOT"

// TestMain puts the program on PATH, so that tests run it as users do.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"robotsaudit": isolatedMain})
}

// isolatedMain runs the program without DNS. It can then reach only the test's proxy and servers.
func isolatedMain() {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(os.Getenv(rootVariable)))
	x509.SetFallbackRoots(roots)
	net.DefaultResolver = &net.Resolver{
		PreferGo: true,
		Dial:     func(context.Context, string, string) (net.Conn, error) { return nil, errors.ErrUnsupported },
	}
	now = scriptClock
	main()
}

// workspace is a user's folder, with made-up sites that are served from its "web" folder.
type workspace struct {
	t        *testing.T
	dir      string
	internet *internet
}

func newWorkspace(t *testing.T, files map[string]string) *workspace {
	t.Helper()
	w := &workspace{t: t, dir: t.TempDir()}
	var err error
	w.internet, err = startInternet(w.dir)
	require.NoError(t, err)
	t.Cleanup(w.internet.close)
	for name, content := range files {
		w.write(name, content)
	}
	return w
}

func (w *workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w *workspace) write(name, content string) {
	w.t.Helper()
	require.NoError(w.t, os.MkdirAll(filepath.Dir(w.path(name)), 0o700))
	require.NoError(w.t, os.WriteFile(w.path(name), []byte(content), 0o600))
}

func (w *workspace) read(name string) string {
	w.t.Helper()
	content, err := os.ReadFile(w.path(name))
	require.NoError(w.t, err)
	return string(content)
}

func (w *workspace) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(w.t.Context(), 2*time.Minute)
	w.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = w.dir
	cmd.Env = append(os.Environ(), w.internet.environment()...)
	return cmd
}

// run runs robotsaudit, and returns all that it printed and its exit code.
func (w *workspace) run(args ...string) (output string, code int) {
	w.t.Helper()
	cmd := w.command("robotsaudit", args...)
	printed, err := cmd.CombinedOutput()
	require.NotNil(w.t, cmd.ProcessState, err)
	return string(printed), cmd.ProcessState.ExitCode()
}

// mustExit runs a command line that has no quotes, and requires its exit code.
func (w *workspace) mustExit(want int, line string) string {
	w.t.Helper()
	output, code := w.run(strings.Fields(line)...)
	require.Equal(w.t, want, code, "%s\n%s", line, output)
	return output
}
