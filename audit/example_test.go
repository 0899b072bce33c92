package audit_test

import (
	"context"
	"fmt"
	"log"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/check"
	"github.com/robotsaudit/robotsaudit/audit/policy"
)

// This builds a policy in Go, and audits a robots.txt that is in memory. To audit
// a live site, give it an Origin in place of the LocalFile.
func Example() {
	private, err := check.Expect("blocked", "/private/", policy.Options{})
	if err != nil {
		log.Fatal(err)
	}
	site := &policy.Site{
		LocalFile: &policy.LocalFile{
			Name: "robots.txt",
			Text: "User-agent: *\nDisallow: /private/\nAllow: /private/press\n",
		},
		Expect: []*policy.Expectation{private},
	}

	report, err := audit.Run(context.Background(), &policy.Policy{Sites: []*policy.Site{site}}, audit.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("Verdict:", report.Verdict())
	findings, _ := report.Findings()
	for _, finding := range findings {
		fmt.Printf("%s (%s), line %d\n", finding.Name(), finding.Level(), finding.FirstEvidence().Line)
	}
	// Output:
	// Verdict: fail
	// blocked: /private/ (error), line 3
	// order-dependent (info), line 3
}
