package check_test

import (
	"cmp"
	"crypto/x509"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
	"github.com/robotsaudit/robotsaudit/robots"
)

// testdata/checks/README.md describes the fixtures that this file runs.

var update = flag.Bool("update", false, "rewrite the findings that the fixtures record")

const (
	fixtureDir  = "testdata/checks/"
	fixtureHost = "example.com"

	// The two kinds of variant in a fixture.
	fails = "fails"
	clean = "clean"

	findingSection = "finding"
	howToUpdate    = ".ci/update"
)

// repositoryRoot is absolute, because a fixture may change the working directory.
var repositoryRoot, _ = filepath.Abs("../..")

const missingFixture = `%[1]s has no fixture. Create %[2]s with:

-- fails --
a robots.txt on which %[1]s has a finding
-- clean --
a similar one on which it has none

Then run "%[3]s". %[4]sREADME.md describes the other sections.`

func TestFixtures(t *testing.T) {
	for _, c := range check.All() {
		if c.ID == internalError {
			continue
		}
		t.Run(c.ID, func(t *testing.T) {
			f := readFixture(t, c.ID)
			for _, variant := range f.variants(clean) {
				requireClean(t, c, variant, f.audit(t, variant))
			}
			var got strings.Builder
			for _, variant := range f.variants(fails) {
				report := f.audit(t, variant)
				requirePlainWords(t, report)
				findings := describeFindings(c, report)
				require.NotEmpty(t, findings, "%s finds nothing in %q of %s", c.ID, variant, f.name)
				if variant != fails {
					fmt.Fprintf(&got, "\n# %s\n", variant)
				}
				got.WriteString(findings)
			}
			if *update {
				f.record(t, got.String())
			}
			assert.Equal(t, f.recorded(), got.String(), "if the new finding is right, run: %s", howToUpdate)
		})
	}
}

func TestEveryFixtureIsOfACheck(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(repositoryRoot, fixtureDir, "*.txtar"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		id := strings.TrimSuffix(filepath.Base(path), ".txtar")
		assert.NotNil(t, check.ByID(id), "%s has a fixture but is not in the table; add it to its file's list", id)
	}
}

// requireClean also makes sure that the check is not silent only because it was left out.
func requireClean(t *testing.T, c *check.Check, variant string, report *result.Report) {
	t.Helper()
	require.Empty(t, describeFindings(c, report), "%s has a finding in %q", c.ID, variant)
	if c.Expectation != nil {
		require.Contains(t, audittest.Outcomes(&report.Sites[0]), c.ID+" pass", "%q lacks the expectation", variant)
	}
	if variant == clean {
		require.NotContains(t, report.Sites[0].NotChecked, c.ID, `the check does not run in "clean"`)
	}
}

// operatorWords are about the config or the commands, which a client does not have.
var operatorWords = regexp.MustCompile(`(?i)robotsaudit[^-]|waive|expectation|\bconfig|policy "| --[a-z]`)

// requirePlainWords checks each finding on a site as a client would read it.
func requirePlainWords(t *testing.T, report *result.Report) {
	t.Helper()
	findings, _ := report.Findings()
	for _, f := range findings {
		assert.Regexp(t, `^\S.* .*[^.]$`, f.Title, "a title is a few words without a full stop")
		assert.NotRegexp(t, `\bline \d|example\.com`, f.Title, "a title suits every site with the mistake")
		if !f.Site.IsPlaceholder() && !f.IsRemark() {
			assert.NotRegexp(
				t,
				operatorWords,
				words.ForClient(f.Message)+words.ForClient(f.Fix),
				"use words.ForOperator",
			)
		}
	}
}

// describeFindings returns the text to record. It leaves out what only repeats the check's entry.
func describeFindings(c *check.Check, report *result.Report) string {
	var text strings.Builder
	findings, _ := report.Findings()
	for _, f := range findings {
		if f.Check != c.ID {
			continue
		}
		fmt.Fprintf(&text, "%s: %s\n", f.Level(), f.Message)
		if f.Title != c.Title {
			fmt.Fprintf(&text, "title: %s\n", f.Title)
		}
		for _, evidence := range f.Evidence {
			fmt.Fprintf(&text, "evidence: %s\n", describeEvidence(evidence))
		}
		if f.Found != c.Title {
			fmt.Fprintf(&text, "found: %s\n", f.Found)
		}
		if f.Fix != c.Fix {
			fmt.Fprintf(&text, "fix: %s\n", f.Fix)
		}
	}
	return text.String()
}

func describeEvidence(evidence result.Evidence) string {
	var parts []string
	if evidence.Line > 0 {
		parts = append(parts, fmt.Sprintf("line %d (%s)", evidence.Line, evidence.Text))
	}
	if evidence.URL != "" {
		parts = append(parts, "on "+evidence.URL)
	}
	if len(evidence.Agents) > 0 {
		parts = append(parts, "for "+strings.Join(evidence.Agents, ", "))
	}
	return strings.Join(parts, " ")
}

type fixture struct {
	name    string // its path from the repository's root
	archive *txtar.Archive
}

func fixturePath(id string) string { return filepath.Join(repositoryRoot, fixtureDir, id+".txtar") }

func readFixture(t *testing.T, id string) *fixture {
	t.Helper()
	name := fixtureDir + id + ".txtar"
	archive, err := txtar.ParseFile(fixturePath(id))
	if errors.Is(err, fs.ErrNotExist) {
		t.Fatalf(missingFixture, id, name, howToUpdate, fixtureDir)
	}
	require.NoError(t, err)
	return &fixture{name: name, archive: archive}
}

func isFinding(section txtar.File) bool { return section.Name == findingSection }

func (f *fixture) recorded() string {
	i := slices.IndexFunc(f.archive.Files, isFinding)
	if i < 0 {
		return ""
	}
	return string(f.archive.Files[i].Data)
}

func (f *fixture) record(t *testing.T, finding string) {
	t.Helper()
	f.archive.Files = slices.DeleteFunc(f.archive.Files, isFinding)
	f.archive.Files = append(f.archive.Files, txtar.File{Name: findingSection, Data: []byte(finding)})
	require.NoError(t, os.WriteFile(filepath.Join(repositoryRoot, f.name), txtar.Format(f.archive), 0o644))
}

// variants returns the kind itself, and then each of its named variants, such as "clean:outage".
func (f *fixture) variants(kind string) []string {
	variants := []string{kind}
	for _, section := range f.archive.Files {
		first, _, _ := strings.Cut(section.Name, " ")
		if strings.HasPrefix(first, kind+":") && !slices.Contains(variants, first) {
			variants = append(variants, first)
		}
	}
	return variants
}

// inputs returns the sections that apply to a variant, by their names without the variant.
func (f *fixture) inputs(variant string) map[string]string {
	shared := map[string]string{}
	own := map[string]string{}
	for _, section := range f.archive.Files {
		first, rest, _ := strings.Cut(section.Name, " ")
		kind, _, _ := strings.Cut(first, ":")
		switch {
		case first == variant:
			own[cmp.Or(rest, "/robots.txt")] = string(section.Data)
		case kind == fails || kind == clean || kind == findingSection:
		default:
			shared[section.Name] = string(section.Data)
		}
	}
	maps.Copy(shared, own)
	return shared
}

// audit serves one variant of the fixture on loopback, and audits it.
func (f *fixture) audit(t *testing.T, variant string) *result.Report {
	t.Helper()
	inputs := f.inputs(variant)
	require.NotEmpty(t, inputs, "%s has no section %q", f.name, variant)

	yaml := inputs["config"]
	web := audittest.Web{fixtureHost + "/*": http.NotFound, fixtureHost + "/": audittest.OK(audittest.HomePage)}
	localFiles := map[string]string{}
	for name, text := range inputs {
		switch {
		case strings.HasPrefix(name, "/"):
			web[fixtureHost+name] = answerOf(t, text)
		case strings.Contains(name, "://"):
			web[name] = answerOf(t, text)
		case strings.Contains(name, "."):
			localFiles[name] = text
		case name != "config" && name != "split-by" && name != "certificate" && !slices.Contains(pastSections, name):
			t.Fatalf("%s has the unknown section %q; see %sREADME.md", f.name, name, fixtureDir)
		}
	}
	if !slices.ContainsFunc(strings.Split(yaml, "\n"), isSitesKey) {
		yaml += "sites: " + fixtureHost + "\n"
	}
	t.Chdir(t.TempDir()) // the config names its files by relative paths
	for name, text := range localFiles {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	}

	cfg := audittest.Load(t, web, yaml, validityOf(t, inputs["certificate"]))
	if inputs["config"] == "" {
		dropExpectations(cfg)
	}
	cfg.SplitBy = strings.TrimSpace(inputs["split-by"])
	options := audit.Options{Fetch: &cfg.Fetch, Now: audittest.Now, Past: pastOf(t, inputs)}
	report, err := audit.Run(t.Context(), &cfg.Policy, options)
	require.NoError(t, err)
	for _, site := range report.Sites {
		for _, r := range site.Results {
			require.NotEqual(t, internalError, r.Check, r.Message)
		}
	}
	return report
}

// validityOf reads a certificate's first and last day. Without them, the certificate stays as it is.
func validityOf(t *testing.T, text string) func(*x509.Certificate) {
	t.Helper()
	if text == "" {
		return func(*x509.Certificate) {}
	}
	first, last, _ := strings.Cut(strings.TrimSpace(text), " ")
	notBefore, err := time.Parse(time.DateOnly, first)
	require.NoError(t, err)
	notAfter, err := time.Parse(time.DateOnly, last)
	require.NoError(t, err)
	return func(c *x509.Certificate) {
		c.NotBefore = notBefore
		c.NotAfter = notAfter
	}
}

func isSitesKey(line string) bool { return strings.HasPrefix(line, "sites:") }

// dropExpectations removes the default policy, which would take some findings from the checks.
func dropExpectations(cfg *config.Config) {
	for _, site := range cfg.Sites {
		site.Expect = nil
	}
}

// answerOf reads a body, which may come after a line such as "HTTP 404", headers and a blank line.
func answerOf(t *testing.T, text string) http.HandlerFunc {
	t.Helper()
	text = strings.Replace(text, "PADDING", strings.Repeat("#", robots.MaxSize), 1)
	response, hasStatus := strings.CutPrefix(text, "HTTP ")
	if !hasStatus {
		return audittest.OK(text)
	}
	head, body, _ := strings.Cut(response, "\n\n")
	lines := strings.Split(strings.TrimSpace(head), "\n")
	status, err := strconv.Atoi(lines[0])
	require.NoError(t, err, `a status line has the form "HTTP 404"`)
	return audittest.Answer(status, body, lines[1:]...)
}
