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
	agents := []robots.Agent{robots.NewAgent("Googlebot")}
	for _, change := range robots.NewProver().Diff(before, after, agents, robots.Unlimited) {
		fmt.Println(change.Agents, change.URL, change.Verdict.Allowed, change.Verdict.Line())
	}
	// Output: [Googlebot] /products/ false 3
}

func ExampleFile_Allowed() {
	file := robots.Parse("User-agent: *\nDisallow: /\n\nUser-agent: Googlebot\nDisallow: /cart\n")

	const googlebot = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"
	fmt.Println(file.Allowed(googlebot, "https://example.com/a?b"))
	fmt.Println(file.Allowed(googlebot, "https://example.com/cart"))
	fmt.Println(file.Allowed("MyBot/1.0", "https://example.com/a?b"))
	// Output:
	// true
	// false
	// false
}

func ExampleFile_Verdict() {
	file := robots.Parse("User-agent: *\nDisallow: /café\n")
	verdict := file.Verdict("MyBot/1.0", "https://example.com/café/menu")
	fmt.Println(verdict.Allowed, verdict.Line(), verdict.Rule)
	// Output: false 2 Disallow: /caf%C3%A9
}

func ExampleParseResponse() {
	for _, status := range []int{200, 404, 503} {
		file := robots.ParseResponse(status, "User-agent: *\nDisallow: /cart\n")
		fmt.Println(status, file.Allowed("MyBot", "/"), file.Allowed("MyBot", "/cart"))
	}
	// Output:
	// 200 true false
	// 404 true true
	// 503 false false
}

func ExampleParseAgent() {
	fmt.Println(robots.ParseAgent("Googlebot-Image/1.0").Tokens)
	fmt.Println(robots.ParseAgent("Mozilla/5.0 (compatible; MyBot/1.0; +https://example.com/bot)").Tokens)
	// Output:
	// [Googlebot-Image Googlebot]
	// [MyBot]
}

func ExampleProver_Err() {
	rules := robots.Parse("").Rules(robots.NewAgent())
	var prover robots.Prover
	allowedURLs := prover.Find(rules, robots.Region{Match: []string{"private"}}, true, 1)
	fmt.Println(len(allowedURLs), prover.Err())
	// Output: 0 "private": a pattern must start with "/" or "*", or be a full URL
}
