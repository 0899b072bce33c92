package pipeline_test

import (
	"cmp"
	"context"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/fetch/loopback"
	"github.com/robotsaudit/robotsaudit/audit/news"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// site is how one of an agency's sites is on one day.
type site struct {
	host, robotsTxt   string
	entry             string           // more of its entry in the config
	home              http.HandlerFunc // nil for a healthy one
	status            int              // of every answer, if set
	isUnreachable     bool
	hasOldCertificate bool
}

// agency runs the whole pipeline on made-up sites, with a clock of its own.
type agency struct {
	t   *testing.T
	dir string
	// channels is the config's notify section. Each channel's webhook is at hooks + its name.
	channels string
	hooks    string

	healthy, expiring *loopback.Server

	mu     sync.Mutex
	sites  map[string]site
	alerts map[string]alert // by channel, since the last command
}

type alert struct {
	Text        string
	Robotsaudit struct{ Events []news.Event }
}

// newAgency serves the hosts *.sites.test. The old certificate ends at the given time.
func newAgency(t *testing.T, certificateEnds time.Time) *agency {
	t.Helper()
	a := &agency{t: t, dir: t.TempDir()}
	hooks := httptest.NewServer(http.HandlerFunc(a.receive))
	t.Cleanup(hooks.Close)
	a.hooks = hooks.URL + "/"

	start := func(certificate *x509.Certificate) *loopback.Server {
		server, err := loopback.StartWith(http.HandlerFunc(a.serve), certificate)
		require.NoError(t, err)
		t.Cleanup(server.Close)
		return server
	}
	certificate := loopback.Template("*.sites.test", "casino.test")
	a.healthy = start(certificate)
	certificate.NotAfter = certificateEnds
	a.expiring = start(certificate)
	return a
}

func (a *agency) site(host string) site {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.sites[host]
}

func (a *agency) serve(w http.ResponseWriter, r *http.Request) {
	switch s := a.site(r.Host); {
	case s.status != 0:
		w.WriteHeader(s.status)
	case r.URL.Path == "/robots.txt":
		audittest.OK(s.robotsTxt, "Content-Type: text/plain")(w, r)
	case s.home != nil:
		s.home(w, r)
	default:
		audittest.OK(audittest.HomePage)(w, r)
	}
}

func (a *agency) receive(_ http.ResponseWriter, r *http.Request) {
	var received alert
	assert.NoError(a.t, json.NewDecoder(r.Body).Decode(&received))
	a.mu.Lock()
	defer a.mu.Unlock()
	a.alerts[strings.TrimPrefix(r.URL.Path, "/")] = received
}

// expiringAddress stands for the server with the old certificate. No request goes to it.
const expiringAddress = "127.0.0.2"

func (a *agency) connect(options *fetch.Options) {
	var old fetch.Options
	a.expiring.Attach(&old)
	a.healthy.Attach(options)
	options.Roots.AddCert(a.expiring.Certificate.Leaf)
	options.Retries = 0
	dialHealthy := options.Network.Dial
	options.Network.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		if strings.HasPrefix(address, expiringAddress) {
			return old.Network.Dial(ctx, network, address)
		}
		return dialHealthy(ctx, network, address)
	}
	options.Network.Lookup = func(_ context.Context, host string) ([]netip.Addr, error) {
		switch s := a.site(host); {
		case s.isUnreachable:
			return nil, &net.DNSError{Name: host, IsNotFound: true}
		case s.hasOldCertificate:
			return []netip.Addr{netip.MustParseAddr(expiringAddress)}, nil
		}
		return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
	}
}

// job puts the sites online, and returns a job whose config lists them.
func (a *agency) job(now time.Time, sites []site) pipeline.Job {
	a.t.Helper()
	var yaml strings.Builder
	yaml.WriteString("reports: {url: 'https://intranet.test/report.html'}\nsites:\n")
	for i, s := range sites {
		fmt.Fprintf(&yaml, "- {site: %s, policy: production, labels: {client: Client %d, owner: SEO}, %s}\n",
			s.host, i%20, s.entry)
	}
	yaml.WriteString(cmp.Or(a.channels, "notify: {webhook: HOOKS/all}"))
	return a.jobWith(now, yaml.String(), sites)
}

// jobWith puts the sites online, and returns a job for the config.
func (a *agency) jobWith(now time.Time, yaml string, sites []site) pipeline.Job {
	a.t.Helper()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sites = map[string]site{}
	a.alerts = map[string]alert{}
	for _, s := range sites {
		a.sites[s.host] = s
	}
	cfg, err := config.Parse(
		filepath.Join(a.dir, "robotsaudit.yaml"),
		[]byte(strings.ReplaceAll(yaml, "HOOKS/", a.hooks)),
	)
	require.NoError(a.t, err)
	a.connect(&cfg.Fetch)
	return pipeline.Job{
		Config:      cfg,
		Now:         now,
		Tool:        "test",
		HistoryPath: filepath.Join(a.dir, "h.db"),
		Stderr:      io.Discard,
	}
}

// run returns the job's report.
func (a *agency) run(job pipeline.Job) *view.Report {
	a.t.Helper()
	var report *view.Report
	job.Print = func(v *view.Report) error {
		report = v
		return nil
	}
	_, err := pipeline.Run(a.t.Context(), job)
	require.NoError(a.t, err)
	return report
}

// alert returns what the channel was told by the last command.
func (a *agency) alert(channel string) alert {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.alerts[channel]
}

// items returns the kind, check and site of each event, or the number of its sites.
func (al alert) items() []string {
	var items []string
	for _, e := range al.Robotsaudit.Events {
		where := fmt.Sprint(len(e.Sites))
		if len(e.Sites) == 1 {
			where = strings.TrimSuffix(news.ShortName(e.Sites[0]), ".sites.test")
		}
		items = append(items, strings.Join(strings.Fields(fmt.Sprint(e.Kind, " ", e.Check, " ", where)), " "))
	}
	return items
}
