package fetch_test

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

var privateHosts = []string{
	"inside.test", "127.0.0.1", "10.1.2.3:8080", "169.254.1.1", "100.64.0.1", "0.0.0.0",
	"[::1]", "[::ffff:127.0.0.1]", "[fe80::1]", "[fd00::1]", "[64:ff9b::a00:1]",
}

// redirectingTo returns a network on which every robots.txt redirects to the host.
func redirectingTo(host string) *fakeNetwork {
	return &fakeNetwork{
		names: map[string]string{
			"public.test":   "203.0.113.1",
			"intranet.test": "10.0.0.1",
			"inside.test":   "192.168.1.1",
			"mixed.test":    "10.0.0.9 203.0.113.2",
		},
		handler: func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/robots.txt" {
				audittest.Redirect("http://"+host+"/x")(w, r)
			}
		},
	}
}

func TestAPublicSiteCannotLeadToAPrivateAddress(t *testing.T) {
	for _, host := range privateHosts {
		network := redirectingTo(host)
		fetched := fetchRobotsTxt(t, fetch.NewClient(network.options()), site("public.test"))
		require.Equal(t, result.Unreachable, fetched.State, host)
		assert.Contains(t, fetched.Failure.Cause, "a private address", host)
		assert.Equal(t, []string{"203.0.113.1:80"}, network.dialled, host)
	}
}

func TestAProxyIsNotAskedForAPrivateAddress(t *testing.T) {
	// The proxy might choose the private one of mixed.test's addresses.
	for _, host := range append([]string{"mixed.test"}, privateHosts...) {
		network := redirectingTo(host)
		network.proxy = &url.URL{Scheme: "http", Host: "proxy.test:3128"}
		fetched := fetchRobotsTxt(t, fetch.NewClient(network.options()), site("public.test"))
		assert.Equal(t, result.Unreachable, fetched.State, host)
		assert.Equal(t, []string{"proxy.test:3128"}, network.dialled, host)
	}
}

func TestOnlyThePublicAddressOfAHostIsDialled(t *testing.T) {
	network := redirectingTo("mixed.test")
	fetchRobotsTxt(t, fetch.NewClient(network.options()), site("public.test"))
	assert.Equal(t, []string{"203.0.113.1:80", "203.0.113.2:80"}, network.dialled)
}

func TestAPrivateSiteMayLeadToAPrivateAddress(t *testing.T) {
	network := redirectingTo("inside.test")
	fetchRobotsTxt(t, fetch.NewClient(network.options()), site("intranet.test"))
	assert.Equal(t, []string{"10.0.0.1:80", "192.168.1.1:80"}, network.dialled)
}

func TestConnectToCoversTheTwin(t *testing.T) {
	network := redirectingTo("www.public.test")
	candidate := site("public.test")
	candidate.ConnectTo = "10.0.0.5:8080"
	fetchRobotsTxt(t, fetch.NewClient(network.options()), candidate)
	assert.Equal(t, []string{"10.0.0.5:8080", "10.0.0.5:8080"}, network.dialled)
}

func TestANameCannotChangeItsAddressDuringASession(t *testing.T) {
	network := redirectingTo("public.test")
	options := network.options()
	options.Network.Lookup = func(ctx context.Context, host string) ([]netip.Addr, error) {
		addrs, err := network.lookUp(ctx, host)
		network.names[host] = "10.0.0.1"
		return addrs, err
	}
	fetchRobotsTxt(t, fetch.NewClient(options), site("public.test"))
	assert.Equal(t, []string{"203.0.113.1:80", "203.0.113.1:80"}, network.dialled)
}
