package main

import (
	"bufio"
	"bytes"
	"encoding/pem"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/fetch/loopback"
)

// internet serves made-up sites behind a proxy on loopback.
//
// These files in the folder "web" say what they answer:
//
//	HOST/PATH        a URL; PATH@QUERY is for one query only
//	HOST/_home       the home page; without this and _other, it is a healthy one
//	HOST/_other      any other path
//	HOST/_password   a password for the whole host
//	HOST/_refuses    a name that gets a 406 in the User-Agent
//	_certificate     the first and last day of the certificate, counted from today
//
// A file that starts with "HTTP/1.1 " is a whole response, and one that holds "HANG UP" gives no response.
type internet struct {
	dir     string
	sites   *loopback.Server
	network fetch.Network
	proxy   *httptest.Server

	mu    sync.Mutex
	posts []string
}

func startInternet(dir string) (*internet, error) {
	n := &internet{dir: filepath.Join(dir, "web")}
	hosts := []string{
		"example.com", "*.example.com", "example.org", "*.example.org",
		"mill.example", "*.mill.example", "old-mill.example", "casino.example", "*.preview.example",
	}
	certificate := loopback.Template(hosts...)
	if days, found := n.file("", "_certificate"); found {
		var first, last int
		if _, err := fmt.Sscan(string(days), &first, &last); err != nil {
			return nil, err
		}
		certificate.NotBefore = scriptStart.AddDate(0, 0, first)
		certificate.NotAfter = scriptStart.AddDate(0, 0, last)
	}
	var err error
	n.sites, err = loopback.StartWith(n, certificate, hosts...)
	if err != nil {
		return nil, err
	}
	var options fetch.Options
	n.sites.Attach(&options)
	n.network = options.Network
	n.proxy = httptest.NewServer(n)
	return n, nil
}

func (n *internet) close() {
	n.proxy.Close()
	n.sites.Close()
}

// address is where the sites answer over HTTPS, for connect_to.
func (n *internet) address() string { return strings.TrimPrefix(n.sites.URL(), "https://") }

func (n *internet) environment() []string {
	root := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: n.sites.Certificate.Leaf.Raw})
	return []string{
		"HTTPS_PROXY=" + n.proxy.URL,
		"HTTP_PROXY=" + n.proxy.URL,
		"NO_PROXY=",
		"no_proxy=",
		rootVariable + "=" + string(root),
		"TZ=UTC",
		"GORACE=atexit_sleep_ms=0",
	}
}

// takePosts returns the bodies that were posted since the last call.
func (n *internet) takePosts() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	posts := n.posts
	n.posts = nil
	return posts
}

func (n *internet) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.Method {
	case http.MethodConnect:
		n.tunnel(w, r)
		return
	case http.MethodPost:
		body, _ := io.ReadAll(r.Body)
		n.mu.Lock()
		n.posts = append(n.posts, string(body))
		n.mu.Unlock()
	}
	_, given, _ := r.BasicAuth()
	if password, ok := n.file(r.Host, "_password"); ok && given != string(bytes.TrimSpace(password)) {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	if name, ok := n.file(r.Host, "_refuses"); ok && strings.Contains(r.UserAgent(), string(bytes.TrimSpace(name))) {
		w.WriteHeader(http.StatusNotAcceptable)
		return
	}
	name := r.URL.Path
	if name == "/" {
		name = "_home"
	}
	for _, candidate := range []string{name + "@" + r.URL.RawQuery, name, "_other"} {
		if answer, found := n.file(r.Host, candidate); found {
			respond(w, answer)
			return
		}
	}
	if name == "_home" {
		fmt.Fprint(w, audittest.HomePage)
		return
	}
	http.NotFound(w, r)
}

func (n *internet) file(host, name string) ([]byte, bool) {
	content, err := os.ReadFile(filepath.Join(n.dir, host, name))
	return content, err == nil
}

func respond(w http.ResponseWriter, answer []byte) {
	if string(answer) == "HANG UP\n" {
		panic(http.ErrAbortHandler)
	}
	if !bytes.HasPrefix(answer, []byte("HTTP/1.1 ")) {
		_, _ = w.Write(answer)
		return
	}
	if !bytes.Contains(answer, []byte("\n\n")) {
		answer = append(answer, '\n')
	}
	response, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(answer)), nil)
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	maps.Copy(w.Header(), response.Header)
	w.WriteHeader(response.StatusCode)
	_, _ = io.Copy(w, response.Body)
}

func (n *internet) tunnel(w http.ResponseWriter, r *http.Request) {
	server, err := n.network.Dial(r.Context(), "tcp", r.Host)
	if err != nil {
		panic(err)
	}
	defer server.Close()
	client, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		panic(err)
	}
	defer client.Close()
	fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		_, _ = io.Copy(server, client)
		server.Close()
	}()
	_, _ = io.Copy(client, server)
}
