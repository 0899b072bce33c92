package demo

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/traffic"
	"github.com/robotsaudit/robotsaudit/configs"
)

// visit is a request that a crawler makes several times a day.
type visit struct {
	Agent, From, Path string
	Times, Status     int
}

const publishedAddresses = `{"prefixes": [{"ipv4Prefix": "192.0.2.0/24"}]}`

// AddLogs writes the sample's access logs into a folder, and gives them to the config's sites. They end now.
func (p *Portfolio) AddLogs(dir string, now time.Time) error {
	var visits map[string][]visit
	if err := yaml.Unmarshal(configs.DemoVisits, &visits); err != nil {
		return err
	}
	for _, site := range p.Config.Sites {
		host := site.Origin.Host
		if visits[host] == nil {
			continue
		}
		path := filepath.Join(dir, host+".log")
		if err := os.WriteFile(path, []byte(logOf(visits[host], now)), 0o600); err != nil {
			return err
		}
		site.Logs = []string{path}
	}
	path := filepath.Join(dir, "addresses.json")
	err := os.WriteFile(path, []byte(publishedAddresses), 0o600)
	if err != nil {
		return err
	}
	p.Config.CrawlerRanges, err = traffic.LoadRanges([]string{path})
	return err
}

// logOf starts a day before the sample's first audit, so that some requests cannot be judged.
func logOf(visits []visit, now time.Time) string {
	const day = 24 * time.Hour
	var log strings.Builder
	for daysAgo := Days + 1; daysAgo > 0; daysAgo-- {
		for _, v := range visits {
			interval := day / time.Duration(v.Times)
			for i := range v.Times {
				at := now.Add(-time.Duration(daysAgo)*day + time.Duration(i)*interval + interval/2)
				fmt.Fprintf(&log, `%s - - [%s] "GET %s HTTP/1.1" %d 512 "-" "Mozilla/5.0 (compatible; %s)"`+"\n",
					v.From, at.Format("02/Jan/2006:15:04:05 -0700"), v.Path, cmp.Or(v.Status, http.StatusOK), v.Agent)
			}
		}
	}
	return log.String()
}
