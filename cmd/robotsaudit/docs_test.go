package main

import (
	"bytes"
	"encoding/pem"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"gopkg.in/yaml.v3"
)

const (
	repository = "../../"
	// exampleAddress is the new server's address in the docs.
	exampleAddress = "203.0.113.7"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")
	codeSpan    = regexp.MustCompile("`([^`]+)`")
	// A command that starts its line is run. One inside a line, as in a workflow or a crontab, is only parsed.
	commandLine   = regexp.MustCompile(`(?m)^(?:#   )?robotsaudit ([a-z][^#\n]*)`)
	commandInLine = regexp.MustCompile(`(?m)(?:^ *|run: |/bin/)robotsaudit ([a-z][^#>|\n]*)`)
	shellWord     = regexp.MustCompile(`"[^"]*"|\S+`)
	flagName      = regexp.MustCompile(`(?:^| )--([a-z][a-z-]*)`)
	variable      = regexp.MustCompile(`\$\{([A-Z_]+)\}`)
	linkTarget    = regexp.MustCompile(`\]\(([^)]+)\)`)
	heading       = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor   = regexp.MustCompile(`[^\pL\pN _-]`)
)

// docPage is a file of the manual, named from the root of the repository.
type docPage struct{ name, text string }

func readPages(t *testing.T, patterns ...string) []docPage {
	t.Helper()
	var pages []docPage
	for _, pattern := range patterns {
		paths, err := filepath.Glob(repository + pattern)
		require.NoError(t, err)
		require.NotEmpty(t, paths, pattern)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			require.NoError(t, err)
			pages = append(pages, docPage{strings.TrimPrefix(filepath.ToSlash(path), repository), string(content)})
		}
	}
	return pages
}

func readManual(t *testing.T) []docPage {
	t.Helper()
	return readPages(t, "README.md", "CHANGELOG.md", "docs/*.md")
}

// blocks returns the code blocks that are in one of these languages.
func (p docPage) blocks(languages ...string) []string {
	var blocks []string
	for _, match := range fencedBlock.FindAllStringSubmatch(p.text, -1) {
		if slices.Contains(languages, match[1]) {
			blocks = append(blocks, match[2])
		}
	}
	return blocks
}

func (p docPage) prose() string { return fencedBlock.ReplaceAllString(p.text, "") }

// anchors returns the names that GitHub gives to the headings.
func (p docPage) anchors() []string {
	var anchors []string
	for _, title := range captures(heading, p.prose()) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(title), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

// captures returns the first group of each match.
func captures(pattern *regexp.Regexp, texts ...string) []string {
	var found []string
	for _, text := range texts {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			found = append(found, match[1])
		}
	}
	return found
}

func shellWords(line string) []string {
	args := shellWord.FindAllString(line, -1)
	for i := range args {
		args[i] = strings.Trim(args[i], `"`)
	}
	return args
}

func withSingleSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestTheCommandsInTheDocsRun(t *testing.T) {
	ran := 0
	for _, page := range append(readManual(t), readPages(t, "configs/*.yaml")...) {
		source := strings.Join(page.blocks("sh"), "")
		if filepath.Ext(page.name) == ".yaml" {
			source = page.text
		}
		lines := captures(commandLine, source)
		if lines == nil {
			continue
		}
		ran += len(lines)
		t.Run(page.name, func(t *testing.T) {
			w := newReadersWorkspace(t)
			if !strings.HasPrefix(lines[0], "init ") {
				addEarlierRun(w)
			}
			onThisMachine := strings.NewReplacer(exampleAddress, w.internet.address(), " /config/", " ", " /data/", " ")
			for _, line := range lines {
				output, code := w.run(shellWords(onThisMachine.Replace(line))...)
				assert.NotEqual(t, int(exitToolError), code, "%s\n%s", line, output)
			}
		})
	}
	assert.Greater(t, ran, 40)
}

func TestTheCommandsInWorkflowsAndJobsParse(t *testing.T) {
	parsed := 0
	for _, page := range readManual(t) {
		for _, line := range captures(commandInLine, page.blocks("sh", "yaml", "crontab", "ini")...) {
			cmd, args, err := newRootCommand().Find(shellWords(line))
			if !assert.NoError(t, err, "%s: %s", page.name, line) {
				continue
			}
			cmd.InitDefaultHelpFlag()
			assert.NoError(t, cmd.ParseFlags(args), "%s: %s", page.name, line)
			assert.NoError(t, cmd.ValidateArgs(cmd.Flags().Args()), "%s: %s", page.name, line)
			parsed++
		}
	}
	assert.Greater(t, parsed, 40)
}

func TestTheFlagsThatTheTextNamesExist(t *testing.T) {
	ofOtherPrograms := []string{"binary"}
	root := newRootCommand()
	for _, page := range readManual(t) {
		if page.name == "docs/speed.md" {
			continue // it names the flags of the programs that it compares with
		}
		for _, span := range captures(codeSpan, page.prose()) {
			commands := commandsMeantBy(root, span)
			if commands == nil {
				continue
			}
			for _, name := range captures(flagName, span) {
				exists := slices.ContainsFunc(commands, func(cmd *cobra.Command) bool {
					cmd.InitDefaultHelpFlag()
					return cmd.Flags().Lookup(name) != nil
				})
				assert.True(t, exists || slices.Contains(ofOtherPrograms, name), "%s: %s", page.name, span)
			}
		}
	}
}

// commandsMeantBy returns the command that a piece of code starts with, or all of them if it starts with a flag.
func commandsMeantBy(root *cobra.Command, code string) []*cobra.Command {
	if strings.HasPrefix(code, "--") {
		return root.Commands()
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(code, "robotsaudit "), " ")
	for _, cmd := range root.Commands() {
		if cmd.Name() == name {
			return []*cobra.Command{cmd}
		}
	}
	return nil
}

func TestTheConfigsInTheDocsLoad(t *testing.T) {
	w := newReadersWorkspace(t)
	loaded := 0
	for _, page := range readManual(t) {
		for _, block := range page.blocks("yaml") {
			var sections map[string]any
			require.NoError(t, yaml.Unmarshal([]byte(block), &sections), "%s\n%s", page.name, block)
			if sections["jobs"] != nil {
				continue // a GitHub workflow
			}
			if sections["sites"] == nil {
				block += "sites: www.example.com\n"
			}
			for _, name := range captures(variable, block) {
				t.Setenv(name, "https://hooks.example.com/secret")
			}
			w.write("example.yaml", block)
			output, code := w.run("validate", "example.yaml")
			assert.Zero(t, code, "%s\n%s\n%s", page.name, block, output)
			loaded++
		}
	}
	assert.Greater(t, loaded, 15)
}

func TestTheLinksInTheDocsResolve(t *testing.T) {
	pages := readManual(t)
	anchors := map[string][]string{}
	for _, page := range pages {
		anchors[filepath.Clean(page.name)] = page.anchors()
	}
	for _, page := range pages {
		for _, link := range captures(linkTarget, page.prose()) {
			if strings.Contains(link, "://") {
				continue
			}
			path, anchor, hasAnchor := strings.Cut(link, "#")
			target := filepath.Clean(page.name)
			if path != "" {
				target = filepath.Join(filepath.Dir(page.name), path)
			}
			_, err := os.Stat(filepath.Join(repository, target))
			assert.NoError(t, err, "%s: %s", page.name, link)
			if hasAnchor {
				assert.Contains(t, anchors[target], anchor, "%s: %s", page.name, link)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	links := captures(linkTarget, readPages(t, "README.md")[0].text)
	for _, page := range readPages(t, "docs/*.md") {
		assert.Contains(t, links, page.name)
	}
}

func TestTheReadmeShowsARealAlert(t *testing.T) {
	const sitemap = "Sitemap: https://shop.example.com/sitemap.xml\n"
	w := newWorkspace(t, map[string]string{
		"robotsaudit.yaml":                "sites: [{site: shop.example.com, labels: {client: Acme, owner: SEO}}]",
		"web/shop.example.com/robots.txt": "User-agent: *\nDisallow: /private\n" + sitemap,
	})
	w.mustExit(0, "run --quiet")
	w.write("web/shop.example.com/robots.txt", "User-agent: *\nDisallow: /\n"+sitemap)
	alert := w.mustExit(1, "run --quiet")
	shown := readPages(t, "README.md")[0].blocks("text")[0]
	assert.Equal(t, withSingleSpaces(alert), withSingleSpaces(shown))
}

func TestTheGoGuideQuotesTheExampleTests(t *testing.T) {
	var examples strings.Builder
	for _, file := range readPages(t, "*/example_test.go") {
		examples.WriteString(withSingleSpaces(file.text))
	}
	blocks := readPages(t, "docs/go.md")[0].blocks("go")
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		isQuoted := strings.Contains(examples.String(), withSingleSpaces(block))
		assert.True(t, isQuoted, "No example test has this code:\n%s", block)
	}
}

// newReadersWorkspace has the files that the docs take for granted, apart from the config.
func newReadersWorkspace(t *testing.T) *workspace {
	t.Helper()
	w := newWorkspace(t, map[string]string{
		"clients.csv": "Site,Client,Owner,Environment\n" +
			"www.example.com,Acme,Content,Production\n" +
			"staging.example.com,Acme,Commerce,Staging\n" +
			"example.org,Old Client Ltd,Content,Production\n",
		"sites/shop/robots.txt":          "",
		"sites/blog/robots.txt":          "",
		"base/sites/shop/robots.txt":     "",
		"build/robots.txt":               "",
		"logs/access.log":                `192.0.2.1 - - [2099-03-01T10:00:00Z] "GET / HTTP/1.1" 200 5 "-" "GPTBot"`,
		"ranges/gptbot.json":             `{"prefixes": [{"ipv4Prefix": "192.0.2.0/24"}]}`,
		"Pages.csv":                      "Top pages\n/a\n",
		"web/example.com/robots.txt":     "User-agent: *\nDisallow: /private\n",
		"web/staging.example.com/_other": "HTTP/1.1 401 Unauthorized\n",
	})
	require.NoError(t, os.CopyFS(w.path("configs"), os.DirFS(repository+"configs")))
	launch := w.read("configs/launch.yaml")
	w.write("configs/launch.yaml", strings.ReplaceAll(launch, exampleAddress, w.internet.address()))

	certificate := &pem.Block{Type: "CERTIFICATE", Bytes: w.internet.sites.Certificate.Leaf.Raw}
	w.write("company-ca.pem", string(pem.EncodeToMemory(certificate)))

	var logo bytes.Buffer
	require.NoError(t, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 16, 16))))
	w.write("logo.png", logo.String())

	export := excelize.NewFile()
	defer export.Close()
	require.NoError(t, export.SetSheetName("Sheet1", "Pages"))
	require.NoError(t, export.SetSheetCol("Pages", "A1", &[]string{"Top pages", "https://www.example.com/summer-sale"}))
	require.NoError(t, export.SaveAs(w.path("export.xlsx")))
	return w
}

// addEarlierRun gives the reader a config, its history, and a workbook that a colleague has returned.
func addEarlierRun(w *workspace) {
	w.t.Helper()
	w.write("robotsaudit.yaml", "sites: [{site: example.com, labels: {client: Acme}}, blog.example.com, "+
		"library.example.com, {site: shop.example.com, robots_file: sites/shop/robots.txt}]")
	w.mustExit(0, "run")
	w.write("returned.xlsx", w.read("reports/report.xlsx"))
}
