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

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/sheet"
	"github.com/robotsaudit/robotsaudit/configs"
)

const schemaName = "robotsaudit.schema.json"

func newInit() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:   "init [SITE|LIST]...",
		Short: "Write a starter config",
		Example: `  robotsaudit init example.com shop.example.com
  robotsaudit init clients.xlsx`,
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := starter(args, filepath.Dir(path))
			if err != nil {
				return err
			}
			if _, err := config.Parse(path, text, audit.Vocabulary()); err != nil {
				if problems, ok := errors.AsType[config.Problems](err); ok {
					return errors.New(problems[0].Message) // its place is in a file that was never written
				}
				return err
			}
			if err := create(path, text); errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s already exists, and was left as it is; edit it, or name another with --config", path)
			} else if err != nil {
				return fmt.Errorf("%s cannot be written: %w; name another with --config", path, files.Plain(err))
			}
			if err := create(filepath.Join(filepath.Dir(path), schemaName), configs.Schema); err != nil && !errors.Is(err, fs.ErrExist) {
				tell(cmd, "%s, which gives editors completion, cannot be written: %s.", schemaName, files.Plain(err))
			}
			next := "robotsaudit run"
			if path != defaultConfig {
				next += " " + path
			}
			return show(cmd, fmt.Sprintf("Wrote %s. Edit its expectations, and then: %s\n", path, next))
		},
	}
	cmd.Flags().StringVar(&path, "config", defaultConfig, "write this `FILE`")
	return cmd
}

// starter returns a config in dir that lists the sites and site lists.
func starter(args []string, dir string) ([]byte, error) {
	if len(args) == 0 {
		args = []string{"example.com"}
	}
	var sites []any
	for _, arg := range args {
		if !sheet.IsList(arg) || strings.Contains(arg, "://") || strings.HasSuffix(arg, "/robots.txt") {
			sites = append(sites, arg)
			continue
		}
		// A config's paths are relative to the config.
		list, _ := filepath.Abs(arg)
		base, _ := filepath.Abs(dir)
		if relative, err := filepath.Rel(base, list); err == nil && !filepath.IsAbs(arg) {
			list = relative
		}
		sites = append(sites, map[string]string{"from": filepath.ToSlash(list)})
	}
	list, err := yaml.Marshal(sites)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = template.Must(template.New("starter").Parse(configs.Starter)).Execute(&text, map[string]any{
		"Schema": schemaName, "Sites": slices.Collect(strings.Lines(string(list))),
	})
	return text.Bytes(), err
}

// create writes a new file, and never replaces one.
func create(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = os.Remove(path) // half a config is worse than none
	}
	return err
}
