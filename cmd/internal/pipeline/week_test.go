package pipeline_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/cmd/internal/pipeline"
	"github.com/robotsaudit/robotsaudit/report/reporttest"
	"github.com/robotsaudit/robotsaudit/report/view"
	"github.com/robotsaudit/robotsaudit/robots"
	"github.com/robotsaudit/robotsaudit/robots/robotstest"
)

const weekConfig = `
sites: {from: clients.csv}
apply:
- {when: {environment: [Staging, UAT]}, policy: staging}
- {when: {environment: Production}, policy: production}
- {when: {cms: WordPress, environment: Production}, expect: {blocked: /wp-admin/, except: /wp-admin/admin-ajax.php}}
skip: {status: [Churned, Paused]}
reports: {title: North Studio site watch, logo: logo.png}
`

const weekClients = 30

func weekClientOf(i int) string { return fmt.Sprintf("Client %d Ltd", i%weekClients+1) }

func weekHost(i int, name string) string {
	if i == 5 {
		return "xn--mller-kva.sites.test"
	}
	return strings.ReplaceAll(strings.TrimPrefix(name, "www."), ".", "-") + ".sites.test"
}

// weekJob serves every real file of 2025 under a name like its own, with a few incidents.
func (a *agency) weekJob(corpus map[string]string, day int) pipeline.Job {
	var sites []site
	list := "Domain,Client,Owner,Environment,CMS,Status,Retainer,Remarks\n"
	for i, name := range slices.Sorted(maps.Keys(corpus)) {
		s := site{host: weekHost(i, name), robotsTxt: corpus[name]}
		environment, cms, status := "Production", "Other", "Active"
		if strings.Contains(s.robotsTxt, "/wp-") {
			cms = "WordPress"
		}
		switch {
		case i%200 == 199:
			status = "Churned"
		case i%150 == 20:
			environment = "Staging"
			s.home = audittest.OK(audittest.HomePage, "X-Robots-Tag: noindex")
			s.robotsTxt = ""
		case i == 400 && day == 6:
			s.robotsTxt = "User-agent: *\nDisallow: /\n"
		case i == 60 && day == 2, i == 61 && day >= 5:
			s.status = http.StatusServiceUnavailable
		case i == 62 && day >= 4:
			s.isUnreachable = true
		case i == 90 && day >= 3 && day < 5:
			s.home = audittest.OK(audittest.HomePage, "X-Robots-Tag: noindex")
		case i%weekClients == 0 && day >= 4 && len(robots.Parse(s.robotsTxt).Sitemaps()) == 0:
			s.robotsTxt += "\nSitemap: https://" + s.host + "/sitemap.xml\n"
		}
		owner := []string{"SEO", "Platform", "SEO; Platform", "Content"}[i%4]
		list += fmt.Sprintf(
			"%s,%s,%s,%s,%s,%s,EUR 4711,Pays late\n",
			s.host,
			weekClientOf(i),
			owner,
			environment,
			cms,
			status,
		)
		sites = append(sites, s)
	}
	a.write("clients.csv", list)
	job := a.withReports(a.jobWith(time.Date(2027, 1, 2+day, 3, 17, 0, 0, time.UTC), weekConfig, sites))
	job.Config.SplitBy = result.ClientLabel
	return job
}

func (a *agency) writeLogo() {
	logo := image.NewRGBA(image.Rect(0, 0, 360, 120))
	draw.Draw(logo, logo.Rect, image.NewUniform(color.RGBA{R: 15, G: 107, B: 102, A: 255}), image.Point{}, draw.Src)
	var encoded strings.Builder
	require.NoError(a.t, png.Encode(&encoded, logo))
	a.write("logo.png", encoded.String())
}

func TestAWeekOfRealFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a full run")
	}
	corpus := robotstest.Files(t, "corpus-2025.tar.gz")
	a := newAgency(t, time.Now())
	a.writeLogo()
	var v *view.Report
	for day := range 7 {
		job := a.weekJob(corpus, day)
		if day < 6 {
			job.Config.SplitBy = ""
		}
		v = a.run(job)
		if day == 1 {
			warning := v.Open[len(v.Open)-1]
			a.typeNotes(
				a.workbook(),
				warning.ID,
				"Review",
				"Waive",
				"Notes",
				"Agreed with the client",
				"Until",
				"2027-01-20",
			)
			a.typeNotes(
				a.workbook(),
				v.Open[0].ID,
				"Review",
				"In progress",
				"Assignee",
				"Platform",
				"Notes",
				"Internal remark",
			)
		}
	}
	a.keep()
	t.Log(v.TotalsText())

	closed := weekHost(400, slices.Sorted(maps.Keys(corpus))[400])
	assert.Equal(t, "https://"+closed, v.Open[0].Site.Site, "the site that closed last night comes first")
	assert.Equal(t, "The site is closed to all search engines", v.Problems[0].Title)
	assert.Less(t, len(v.Problems), len(v.Open)/2)
	assert.Equal(t, 3, v.Skipped)
	assert.Len(t, v.Waived, 1)

	for _, name := range []string{"reports/report.xlsx", "reports/report.html", "reports/report.json", "h.db"} {
		text := reporttest.AllText(t, filepath.Join(a.dir, name))
		assert.False(t, strings.Contains(text, "EUR 4711") || strings.Contains(text, "Pays late"), name)
	}
	checkClientCopies(t, v, filepath.Join(a.dir, "reports", "by-client"))
}

func checkClientCopies(t *testing.T, v *view.Report, dir string) {
	t.Helper()
	folders, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, folders, weekClients)
	for _, folder := range folders {
		for _, name := range []string{"report.xlsx", "report.html"} {
			text := reporttest.AllText(t, filepath.Join(dir, folder.Name(), name))
			forbidden := []string{"Internal remark", "Agreed with the client", "n robotsaudit:", "Pays late"}
			for _, site := range v.Sites {
				if client := site.Labels[result.ClientLabel]; client != folder.Name() {
					forbidden = append(forbidden, site.Site, client)
				}
			}
			for _, word := range forbidden {
				assert.Zero(t, strings.Count(text, word), "%s of %s has %q", name, folder.Name(), word)
			}
			title := "North Studio site watch: " + folder.Name()
			for _, word := range []string{title, "What was checked", "The period is"} {
				assert.Positive(t, strings.Count(text, word), "%s of %s lacks %q", name, folder.Name(), word)
			}
		}
	}
}
