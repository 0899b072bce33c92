package robots_test

import (
	"fmt"

	"github.com/robotsaudit/robotsaudit/robots"
)

func Example() {
	file := robots.Parse("User-agent: *\nDisallow: /private/\nAllow: /private/press/\n")
	rules := file.Rules(robots.NewAgent("Googlebot"))
	for _, url := range []string{"/private/plans", "https://example.com/private/press/2027"} {
		verdict := rules.Verdict(url)
		fmt.Println(verdict.Allowed, verdict.Line())
	}
	// Output:
	// false 2
	// true 3
}

func ExampleProver_Find() {
	rules := robots.Parse("User-agent: *\nDisallow: /admin/\nAllow: /*.woff2$\n").Rules(robots.NewAgent())
	prover := robots.NewProver()
	for _, leak := range prover.Find(rules, robots.Region{Match: []string{"/admin/"}}, true, 10) {
		fmt.Println(leak.URL, "is opened by", leak.Verdict.Rule)
	}
	fmt.Println(prover.Err())
	// Output:
	// /admin/x.woff2 is opened by Allow: /*.woff2$
	// <nil>
}

func ExampleProver_Diff() {
	before := robots.Parse("User-agent: *\nDisallow: /cart\n")
	after := robots.Parse("User-agent: *\nDisallow: /cart*\nDisallow: /products/\n")
	for _, change := range robots.NewProver().Diff(before, after, []robots.Agent{robots.NewAgent("Googlebot")}, robots.Unlimited) {
		fmt.Println(change.Agents, change.URL, change.Verdict.Allowed, change.Verdict.Line())
	}
	// Output: [Googlebot] /products/ false 3
}
