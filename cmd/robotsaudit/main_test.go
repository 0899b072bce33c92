//go:debug x509usefallbackroots=1

package main

import (
	"bytes"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/fetch/loopback"
)

// The tests reach their made-up sites through a proxy on loopback, so that
// commands run exactly as users type them.
var (
	web      atomic.Pointer[at.Web]
	internet *loopback.Server
	root     string // of the project
)

const asProgram = "ROBOTSAUDIT_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	var err error
	root, _ = filepath.Abs("../..")
	internet, err = loopback.Start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { web.Load().ServeHTTP(w, r) }),
		"example.com", "www.example.com", "blog.example.com", "staging.example.com", "example.org")
	if err != nil {
		log.Fatal(err)
	}
	var options fetch.Options
	internet.Attach(&options)
	x509.SetFallbackRoots(options.Roots)
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) { return nil, errors.ErrUnsupported }}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect {
			web.Load().ServeHTTP(w, r)
			return
		}
		server, _ := options.Network.Dial(r.Context(), "tcp", r.Host)
		defer server.Close()
		client, _, _ := w.(http.Hijacker).Hijack()
		defer client.Close()
		fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(server, client); server.Close() }()
		_, _ = io.Copy(client, server)
	}))
	for name, value := range map[string]string{"HTTPS_PROXY": proxy.URL, "HTTP_PROXY": proxy.URL, "NO_PROXY": "", "no_proxy": ""} {
		_ = os.Setenv(name, value)
	}
	m.Run()
}

// outcome is what a command line gave.
type outcome struct {
	code           int
	stdout, stderr string
}

// begin gives a test a folder of its own with the files, and the sites.
func begin(t *testing.T, sites at.Web, files map[string]string) {
	t.Helper()
	web.Store(&sites)
	t.Chdir(t.TempDir())
	for name, content := range files {
		put(t, name, content)
	}
}

func put(t *testing.T, name, content string) {
	t.Helper()
	require.NoError(t, errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600)))
}

func get(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(content)
}

var shellWord = regexp.MustCompile(`"[^"]*"|\S+`)

// typed runs a command line. A " <<< text" at its end is standard input.
func typed(t *testing.T, line string) outcome {
	t.Helper()
	line, stdin, _ := strings.Cut(line, " <<< ")
	args := shellWord.FindAllString(line, -1)
	for i := range args {
		args[i] = strings.Trim(args[i], `"`)
	}
	var stdout, stderr bytes.Buffer
	cmd := newRoot()
	cmd.SetIn(strings.NewReader(stdin))
	cmd.SetOut(&stdout)
	cmd.SetErr(&stderr)
	code := execute(t.Context(), cmd, args)
	return outcome{code, stdout.String(), stderr.String()}
}

// expect runs a command line, and checks its exit code and that it says each text.
func expect(t *testing.T, line string, code int, says ...string) outcome {
	t.Helper()
	o := typed(t, line)
	assert.Equal(t, code, o.code, "%s\n%s%s", line, o.stdout, o.stderr)
	for _, text := range says {
		assert.Contains(t, o.stdout+o.stderr, text, line)
	}
	return o
}
