package report_test

import (
	"context"
	"log"
	"os"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/report"
	"github.com/robotsaudit/robotsaudit/report/view"
)

// This audits the sites of a config file, and prints the report as Markdown.
func Example() {
	cfg, err := config.Load("robotsaudit.yaml")
	if err != nil {
		log.Fatal(err)
	}
	audited, err := audit.Run(context.Background(), &cfg.Policy, audit.Options{Fetch: &cfg.Fetch})
	if err != nil {
		log.Fatal(err)
	}
	if err := report.Markdown.Write(os.Stdout, view.New(audited, nil)); err != nil {
		log.Fatal(err)
	}
}
