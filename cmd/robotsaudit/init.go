package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/spf13/cobra"
	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/configs"
)

const schemaName = "robotsaudit.schema.json"

type initCommand struct{ configPath string }

func newInitCommand() *cobra.Command {
	c := &initCommand{}
	cmd := &cobra.Command{
		Use:   "init [SITE|LIST]...",
		Short: "Write a starter config",
		Example: `  robotsaudit init example.com shop.example.com
  robotsaudit init clients.xlsx`,
		RunE: c.execute,
	}
	cmd.Flags().StringVar(&c.configPath, "config", defaultConfig, "write this `FILE`")
	return cmd
}

func (c *initCommand) execute(cmd *cobra.Command, args []string) error {
	path, dir := c.configPath, filepath.Dir(c.configPath)
	if len(args) == 0 {
		args = []string{"example.com"}
	}
	text, err := starterConfig(args, dir)
	if err != nil {
		return err
	}
	if err := checkStarter(path, text); err != nil {
		return err
	}

	err = writeNewFile(path, text)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and was left as it is; edit it, or name another with --config", path)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w; name another with --config", path, files.Plain(err))
	}
	err = writeNewFile(filepath.Join(dir, schemaName), configs.Schema)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		notef(cmd, "%s, which gives editors completion, cannot be written: %s.", schemaName, files.Plain(err))
	}

	nextStep := "robotsaudit run"
	if path != defaultConfig {
		nextStep += " " + path
	}
	return printText(cmd, fmt.Sprintf("Wrote %s. Edit its expectations, and then: %s\n", path, nextStep))
}

// starterConfig returns a config for the folder dir that lists the sites and site lists.
func starterConfig(args []string, dir string) ([]byte, error) {
	entries := make([]any, len(args))
	for i, arg := range args {
		entries[i] = arg
		if isSiteList(arg) {
			entries[i] = map[string]string{"from": pathFromConfig(arg, dir)}
		}
	}
	sites, err := yaml.Marshal(entries)
	if err != nil {
		return nil, err
	}
	starter, err := template.New("starter").Parse(configs.Starter)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	siteLines := slices.Collect(strings.Lines(string(sites)))
	err = starter.Execute(&text, map[string]any{"Schema": schemaName, "Sites": siteLines})
	return text.Bytes(), err
}

func isSiteList(arg string) bool {
	isURL := strings.Contains(arg, "://") || strings.HasSuffix(arg, "/robots.txt")
	return sheet.IsList(arg) && !isURL
}

// pathFromConfig returns the path as a config in dir must write it.
func pathFromConfig(path, dir string) string {
	// Abs fails only without a working directory. The config is then refused, because its list is not found.
	absolute, _ := filepath.Abs(path)
	base, _ := filepath.Abs(dir)
	relative, err := filepath.Rel(base, absolute)
	if err != nil || filepath.IsAbs(path) {
		return filepath.ToSlash(absolute)
	}
	return filepath.ToSlash(relative)
}

// checkStarter returns a problem without its place, which is in a file that the user never saw.
func checkStarter(path string, text []byte) error {
	_, err := config.Parse(path, text)
	if problems, ok := errors.AsType[config.Problems](err); ok {
		return errors.New(problems[0].Message)
	}
	return err
}

// writeNewFile never replaces a file, and never leaves half of one.
func writeNewFile(path string, content []byte) error {
	file, err := files.Create(path)
	if err != nil {
		return err
	}
	_, writeErr := file.Write(content)
	closeErr := file.Close()
	if err := cmp.Or(writeErr, closeErr); err != nil {
		_ = os.Remove(path)
		return err
	}
	return nil
}
