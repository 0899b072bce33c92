// Package demo serves the embedded sample portfolio on loopback.
package demo

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch/loopback"
	"github.com/robotsaudit/robotsaudit/configs"
)

// Days is how far back the sample's past goes.
const Days = 6

// answer is what a URL gives. The zero value is an empty 200.
type answer struct {
	Status  int
	Headers map[string]string
	Body    string
	// Since is how many days ago this answer replaced Before, if there is one.
	Since  int
	Before *answer
}

// Portfolio is the running sample.
type Portfolio struct {
	Config  *config.Config
	server  *loopback.Server
	answers map[string]*answer // by host and path; "*" is any other path
	daysAgo atomic.Int64
}

// Start serves the sample, and returns it with its config.
func Start() (*Portfolio, error) {
	source, configError := configs.Demo.ReadFile("demo/robotsaudit.yaml")
	served, servedError := configs.Demo.ReadFile("demo/served.yaml")
	p := &Portfolio{}
	err := errors.Join(configError, servedError, yaml.Unmarshal(served, &p.answers))
	if err != nil {
		return nil, err
	}
	if p.Config, err = config.Parse("robotsaudit.yaml", source, audit.Vocabulary()); err != nil {
		return nil, err
	}
	var hosts []string
	for address := range p.answers {
		host, _, _ := strings.Cut(address, "/")
		hosts = append(hosts, host)
	}
	if p.server, err = loopback.Start(p, hosts...); err != nil {
		return nil, err
	}
	p.server.Attach(&p.Config.Fetch)
	return p, nil
}

// Rewind makes the sites answer as they did some days ago.
func (p *Portfolio) Rewind(days int) { p.daysAgo.Store(int64(days)) }

// Close stops serving.
func (p *Portfolio) Close() { p.server.Close() }

func (p *Portfolio) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a := cmp.Or(p.answers[r.Host+r.URL.Path], p.answers[r.Host+"/*"], &answer{Status: http.StatusNotFound})
	for a.Before != nil && p.daysAgo.Load() > int64(a.Since) {
		a = a.Before
	}
	for name, value := range a.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(cmp.Or(a.Status, http.StatusOK))
	fmt.Fprint(w, a.Body)
}
