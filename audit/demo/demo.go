// Package demo serves the embedded sample portfolio on loopback.
package demo

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"gopkg.in/yaml.v3"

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

var (
	notFound  = &answer{Status: http.StatusNotFound}
	plainHome = &answer{Body: "<!doctype html><title>Home</title>"}
)

// Portfolio is the running sample.
type Portfolio struct {
	Config  *config.Config
	server  *loopback.Server
	answers map[string]*answer // by host and path; the path "/*" is any other
	daysAgo atomic.Int64
}

// Start serves the sample, and returns it with its config.
func Start() (*Portfolio, error) {
	cfg, err := config.Parse("robotsaudit.yaml", configs.DemoConfig)
	if err != nil {
		return nil, err
	}
	p := &Portfolio{Config: cfg}
	if err := yaml.Unmarshal(configs.DemoAnswers, &p.answers); err != nil {
		return nil, err
	}
	var hosts []string
	for address := range p.answers {
		host, _, _ := strings.Cut(address, "/")
		hosts = append(hosts, host)
	}
	p.server, err = loopback.Start(p, hosts...)
	if err != nil {
		return nil, err
	}
	p.server.Attach(&cfg.Fetch)
	return p, nil
}

// SetDaysAgo makes the sites answer as they did so many days ago.
func (p *Portfolio) SetDaysAgo(days int) { p.daysAgo.Store(int64(days)) }

// Close stops serving.
func (p *Portfolio) Close() { p.server.Close() }

func (p *Portfolio) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	fallback := notFound
	if r.URL.Path == "/" {
		fallback = plainHome
	}
	a := cmp.Or(p.answers[r.Host+r.URL.Path], p.answers[r.Host+"/*"], fallback)
	for a.Before != nil && p.daysAgo.Load() > int64(a.Since) {
		a = a.Before
	}
	for name, value := range a.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(cmp.Or(a.Status, http.StatusOK))
	fmt.Fprint(w, a.Body)
}
