package web_test

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/web"
	"github.com/robotsaudit/robotsaudit/robots"
)

func readSitemaps(server *web.Server, sampleSize int, addresses ...string) *web.Sitemaps {
	text := "User-agent: *\nDisallow: /cart\nSitemap: " + strings.Join(addresses, "\nSitemap: ")
	engines := []robots.Agent{robots.ParseAgent("Googlebot")}
	return server.Sitemaps(web.LocalRobotsTxt(text, nil), engines, sampleSize)
}

func TestOnlyTheAttemptThatSucceedsIsCounted(t *testing.T) {
	server := web.NewServer(site, false, func(request web.Request) *web.Response {
		answer := &web.Response{URL: request.URL, Status: http.StatusOK}
		lost := strings.NewReader("https://a.test/cart/lost\nhttps://b.test/lost\n")
		request.Read(answer, io.MultiReader(lost, iotest.ErrReader(io.ErrUnexpectedEOF)))
		if request.URL.Path == "/broken" {
			answer.Failure = &web.Failure{Cause: "its answer was cut short"}
			return answer
		}
		request.Read(answer, strings.NewReader("https://a.test/cart"+request.URL.Path))
		return answer
	})
	sitemaps := readSitemaps(server, 10, "https://a.test/1", "https://a.test/broken", "https://a.test/2")

	assert.Equal(t, 2, sitemaps.Pages.Own)
	assert.Equal(t, web.URLSample{Count: 2, Examples: []string{"/cart/1", "/cart/2"}}, sitemaps.Pages.Blocked)
	assert.Len(t, sitemaps.Pages.Blocks, 2)
	assert.Zero(t, sitemaps.Pages.Foreign)
	assert.ElementsMatch(t, []string{"https://a.test/cart/1", "https://a.test/cart/2"}, sitemaps.Sample())
}

func TestATwinsPagesAreJudgedByItsOwnRules(t *testing.T) {
	for _, address := range []string{"https://www.a.test/map", "https://a.test/moved"} {
		server := serverOf(t, audittest.Web{
			"a.test/moved":          audittest.Redirect("https://www.a.test/map"),
			"www.a.test/robots.txt": audittest.OK("User-agent: *\nDisallow: /shop"),
			"www.a.test/map": audittest.OK(
				"https://www.a.test/cart\nhttps://www.a.test/shop\nhttps://a.test/cart/1\nhttps://a.test/shop/1"),
		})
		sitemaps := readSitemaps(server, 0, address)

		assert.Len(t, sitemaps.Files, 1)
		assert.Equal(t, 4, sitemaps.Pages.Own)
		assert.Equal(t, web.URLSample{Count: 2, Examples: []string{"/shop", "/cart/1"}}, sitemaps.Pages.Blocked)
	}
}

func TestNoRequestIsMadeWhileASitemapIsRead(t *testing.T) {
	var requests []string
	isReading := false
	server := web.NewServer(site, false, func(request web.Request) *web.Response {
		assert.False(t, isReading, request.URL)
		requests = append(requests, request.URL.String())
		answer := &web.Response{URL: request.URL, Status: http.StatusOK}
		isReading = true
		request.Read(answer, strings.NewReader("https://a.test/\nhttps://www.a.test/\nhttps://b.test/"))
		isReading = false
		return answer
	})
	readSitemaps(server, 0, "https://a.test/1", "https://www.a.test/2", "https://www.a.test/3", "https://b.test/4")

	assert.Equal(t, []string{
		"https://a.test/1",
		"https://www.a.test/2", "https://www.a.test/robots.txt", "https://www.a.test/2",
		"https://www.a.test/3",
		"https://b.test/4", "https://b.test/robots.txt",
	}, requests)
}

func TestTheSampleHasTheLowestHashes(t *testing.T) {
	var urls []string
	for i := range 500 {
		urls = append(urls, fmt.Sprint("https://a.test/", i))
	}
	repeats := slices.Repeat(urls[:1], 100)
	sites := audittest.Web{"a.test/map": audittest.OK(strings.Join(slices.Concat(repeats, urls, urls), "\n"))}
	slices.SortFunc(urls, func(a, b string) int {
		return cmp.Compare(crc32.ChecksumIEEE([]byte(a)), crc32.ChecksumIEEE([]byte(b)))
	})
	for _, size := range []int{1, 25, 499, 600} {
		sitemaps := readSitemaps(serverOf(t, sites), size, "https://a.test/map")
		assert.Equal(t, urls[:min(size, len(urls))], sitemaps.Sample(), size)
	}
}
