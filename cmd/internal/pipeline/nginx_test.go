package pipeline_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/result"
)

// nginx is a real server for one folder.
type nginx struct {
	t   *testing.T
	dir string
}

const nginxConfig = `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
	access_log raw.log;
	client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
	server { listen unix:%s/socket; root .; }
}`

func startNginx(t *testing.T) nginx {
	t.Helper()
	program, err := exec.LookPath("nginx")
	if err != nil {
		t.Skip("nginx is not on PATH")
	}
	// The path of a socket must be shorter than a test's own folder is.
	dir, err := os.MkdirTemp("", "nginx")
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	n := nginx{t: t, dir: dir}
	n.write("nginx.conf", fmt.Sprintf(nginxConfig, dir))
	n.write("index.html", "<!doctype html><title>Home</title>")
	server := exec.CommandContext(t.Context(), program, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	require.Eventually(t, func() bool { return exists(filepath.Join(dir, "nginx.pid")) }, time.Minute, time.Millisecond)
	return n
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (n nginx) write(name, content string) {
	require.NoError(n.t, os.WriteFile(filepath.Join(n.dir, name), []byte(content), 0o600))
}

func (n nginx) dial(ctx context.Context, _, _ string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "unix", filepath.Join(n.dir, "socket"))
}

// crawl requests the paths as GPTBot, and returns what nginx has logged, with its times set to the given one.
func (n nginx) crawl(at time.Time, paths ...string) []byte {
	n.write("raw.log", "")
	client := &http.Client{Transport: &http.Transport{DialContext: n.dial, DisableKeepAlives: true}}
	// nginx has one process here, so it logs each request before it answers the next.
	for _, path := range append(paths, "/robots.txt") {
		request, err := http.NewRequestWithContext(n.t.Context(), http.MethodGet, "http://news.sites.test"+path, nil)
		require.NoError(n.t, err)
		request.Header.Set("User-Agent", `Mozilla/5.0 (KHTML, like "Gecko"); compatible; GPTBot/1.3`)
		response, err := client.Do(request)
		require.NoError(n.t, err)
		response.Body.Close()
	}
	log, err := os.ReadFile(filepath.Join(n.dir, "raw.log"))
	require.NoError(n.t, err)
	return regexp.MustCompile(`\[.*?]`).ReplaceAll(log, []byte(at.Format("[02/Jan/2006:15:04:05 -0700]")))
}

func TestALogOfNginxIsJudgedRightlyOnBothSidesOfAChange(t *testing.T) {
	server := startNginx(t)
	a := newAgency(t, time.Now())
	var log []byte
	var traffic *result.Traffic
	for day := range 7 {
		closed := "/old"
		if day >= 3 {
			closed = "/new"
		}
		server.write("robots.txt", "User-agent: GPTBot\nDisallow: /both\nDisallow: "+closed+"\n")
		midnight := time.Date(2027, 3, 1+day, 0, 0, 0, 0, time.UTC)
		log = append(log, server.crawl(midnight.Add(-12*time.Hour), "/old", "/new", "/both?id=visitor")...)
		require.NoError(t, os.WriteFile(filepath.Join(a.dir, "access.log"), log, 0o600))

		job := a.jobWith(midnight, "sites: [{site: 'http://news.sites.test', logs: 'access.log*'}]", nil)
		job.Config.Fetch.Network.Dial = server.dial
		traffic = a.run(job).Sites[0].Traffic
	}

	// The first day's requests are before the history. /both is disallowed on the other six days, and /old on two.
	// Then comes the day between two audits, and a day in which the old file may be cached. That leaves /new two days.
	gptBot := traffic.Crawlers[0]
	assert.Equal(t, 3, gptBot.NotJudged)
	assert.Equal(t, 6+2+2, gptBot.Disallowed)
	var examples []string
	for _, e := range gptBot.Examples {
		examples = append(examples, fmt.Sprint(e.At.Day(), " ", e.Path, " ", e.Version, ":", e.Line))
	}
	assert.Equal(t, []string{"6 /new 2:3", "6 /both?… 2:2", "2 /old 1:3"}, examples)
}
