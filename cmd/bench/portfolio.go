//go:build linux

package main

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const policy = "expect: [{blocked: /private}, {sitemap: present}]\nfetch: {ca_file: ca.pem}\n"

// audit returns a first run over the sites, given as YAML list items, with
// default settings: all checks, the history and both reports.
func (b *bench) audit(tolerated int, sites string, flags ...string) func() cost {
	return func() cost {
		b.write("robotsaudit.yaml", policy+"sites:\n"+sites)
		check(os.RemoveAll(filepath.Join(b.dir, "robotsaudit.history.db")))
		return b.measure(tolerated, "", b.binary, append([]string{"run"}, flags...)...)
	}
}

func (s *server) list(count int) string {
	return lines(count, func(i int) string { return "- " + s.origin(i) })
}

// allFound makes sure that speed was not bought with failed fetches.
func (b *bench) allFound(sites string) {
	b.audit(0, sites, "--format", "json")()
	report := must(os.ReadFile(filepath.Join(b.dir, "reports", "report.json")))
	if found, want := bytes.Count(report, []byte(`"state":"found"`)), strings.Count(sites, "\n"); found != want {
		log.Panicf("only %d of %d sites were fetched", found, want)
	}
}

func (b *bench) portfolio() {
	s := b.serve(*siteCount, b.corpusAnswer)
	defer s.Close()
	b.allFound(s.list(*siteCount))
	b.write("sites.txt", lines(*siteCount, s.origin))
	b.write("curl.cfg", lines(*siteCount, func(i int) string { return "url = " + s.origin(i) + "/robots.txt\noutput = /dev/null" }))
	c := medians(*rounds,
		func() cost {
			return b.measure(0, "", *curlPath, "--silent", "--fail", "--cacert", "ca.pem", "--parallel", "--parallel-immediate", "--parallel-max", "300", "--config", "curl.cfg")
		},
		func() cost { return b.measure(0, "", must(os.Executable()), downloadMode, "sites.txt") },
		b.audit(0, s.list(*siteCount)),
	)
	row("curl "+strings.Fields(string(must(exec.Command(*curlPath, "--version").Output())))[1]+", downloads only", "%v", c[0])
	row("an untuned Go loop, downloads only", "%v  %.2f× curl", c[1], c[1].over(c[0]))
	row(fmt.Sprintf("robotsaudit run, %d sites", *siteCount), "%v  %.2f× curl (target 0.5, 250 MB)", c[2], c[2].over(c[0]))
	page(filepath.Join(b.dir, "reports", "report.html"))
}

const downloadMode = "download-only"

// download is the peer that anyone would write first.
func download(list string) {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(must(os.ReadFile("ca.pem")))
	client := http.Client{Timeout: time.Minute, Transport: &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: roots}}}
	var workers errgroup.Group
	workers.SetLimit(512)
	for site := range strings.FieldsSeq(string(must(os.ReadFile(list)))) {
		workers.Go(func() error {
			response, err := client.Get(site + "/robots.txt")
			if err != nil {
				return err
			}
			defer response.Body.Close()
			_, err = io.Copy(io.Discard, response.Body)
			return err
		})
	}
	check(workers.Wait())
}

func (b *bench) scale() {
	var distinct atomic.Bool
	s := b.serve(10**siteCount, func(site int, w http.ResponseWriter, r *http.Request) {
		if distinct.Load() {
			fmt.Fprintf(w, "# site %d\n", site)
		}
		b.corpusAnswer(site, w, r)
	})
	defer s.Close()
	small := medians(*rounds, b.audit(0, s.list(*siteCount)))[0]
	distinct.Store(true)
	large := b.audit(0, s.list(10**siteCount))()
	row(fmt.Sprintf("%d sites", *siteCount), "%v", small)
	row(fmt.Sprintf("%d sites, every file distinct (one run)", 10**siteCount), "%v  %.1f× (target 11, 1000 MB)", large, large.over(small))
}

func (b *bench) dead() {
	s := b.serve(400, func(site int, w http.ResponseWriter, r *http.Request) {
		if site%20 == 0 {
			<-r.Context().Done()
			return
		}
		b.corpusAnswer(site, w, r)
	})
	defer s.Close()
	const unknown = 3
	c := medians(1, b.audit(unknown, s.list(1)), b.audit(unknown, s.list(400)))
	row("one site that never answers", "%v", c[0])
	row("400 sites, of which 20 never answer", "%v  %+.2f s (target +1)", c[1], (c[1].wall - c[0].wall).Seconds())
}

func (b *bench) crowded() {
	var first, lastOther, now, most atomic.Int64
	s := b.serve(401, func(site int, w http.ResponseWriter, r *http.Request) {
		first.CompareAndSwap(0, time.Now().UnixNano())
		if site == 400 {
			most.Store(max(most.Load(), now.Add(1)))
			defer now.Add(-1)
		}
		if b.corpusAnswer(site, w, r); site < 400 {
			lastOther.Store(time.Now().UnixNano())
		}
	})
	defer s.Close()
	crowd := lines(400, func(i int) string {
		return fmt.Sprintf(`- {site: site-%d.crowd.test, connect_to: "%s"}`, i, strings.TrimPrefix(s.origin(400), "https://"))
	})
	othersTake := func(sites string) cost {
		first.Store(0)
		b.audit(0, sites)()
		return cost{wall: time.Duration(lastOther.Load() - first.Load())}
	}
	alone, behind := othersTake(s.list(400)), othersTake(crowd+s.list(400))
	row("400 sites alone, first request to last answer", "%7.3f s", alone.wall.Seconds())
	row("the same, listed after 400 sites on one address", "%7.3f s  %.2f×; at most %d at once there", behind.wall.Seconds(), behind.over(alone), most.Load())
}
