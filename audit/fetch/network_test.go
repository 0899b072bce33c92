package fetch_test

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// fakeNetwork answers every dial in memory, so no address is ever contacted.
type fakeNetwork struct {
	names   map[string]string // the addresses of each host, with spaces between them
	proxy   *url.URL
	handler http.HandlerFunc

	mu      sync.Mutex
	dialled []string
}

// options returns the defaults on this network, without retries.
func (n *fakeNetwork) options() fetch.Options {
	options := fetch.Defaults()
	options.Retries = 0
	options.Network = fetch.Network{
		Lookup: n.lookUp,
		Dial:   n.dial,
		Proxy:  func(*url.URL) (*url.URL, error) { return n.proxy, nil },
	}
	return options
}

func (n *fakeNetwork) lookUp(_ context.Context, host string) ([]netip.Addr, error) {
	var addrs []netip.Addr
	for text := range strings.FieldsSeq(n.names[host]) {
		addrs = append(addrs, netip.MustParseAddr(text))
	}
	return addrs, nil
}

func (n *fakeNetwork) dial(_ context.Context, _, address string) (net.Conn, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.dialled = append(n.dialled, address)
	client, server := net.Pipe()
	go n.serve(server)
	return client, nil
}

func (n *fakeNetwork) serve(conn net.Conn) {
	defer conn.Close()
	request, err := http.ReadRequest(bufio.NewReader(conn))
	if err != nil {
		return
	}
	answer := httptest.NewRecorder()
	n.handler(answer, request)
	_ = answer.Result().Write(conn) // the client may have given up
}

func site(host string) fetch.Target {
	return fetch.Target{Origin: origin.Origin{Scheme: "http", Host: host}}
}

// fetchRobotsTxt fetches the target's robots.txt in a session of its own. Any goroutine may call it.
func fetchRobotsTxt(t *testing.T, client *fetch.Client, target fetch.Target) *web.RobotsTxt {
	t.Helper()
	session, err := client.Open(t.Context(), target)
	assert.NoError(t, err)
	defer session.Close()
	return serverOf(t, session, target).RobotsTxt(target.Origin, web.WithCredentials)
}

func serverOf(t *testing.T, session *fetch.Session, target fetch.Target) *web.Server {
	get := func(request web.Request) *web.Response { return session.Get(t.Context(), request) }
	return web.NewServer(target.Origin, target.Header != nil, get)
}
