package fetch_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

// These tests use the default settings, on the made-up clock of synctest.

// hang is where a site stops answering. Its value is the port on which [sharedHost] does that.
type hang int

const (
	never        hang = 80
	atConnect    hang = 81
	atHandshake  hang = 443
	afterRequest hang = 82
	inBody       hang = 83
)

var hangs = map[string]hang{
	"at connect":       atConnect,
	"at the handshake": atHandshake,
	"after a request":  afterRequest,
	"in the body":      inBody,
}

// sharedHost is many sites on one address.
type sharedHost struct {
	addresses  string        // of every name; only the first can be reached
	answerTime time.Duration // of a healthy site
	downFor    time.Duration // for which the healthy sites hang too, from the start

	start   time.Time
	healthy slowServer
	dials   atomic.Int64
}

const sharedAddress = "203.0.113.1"

func newSharedHost() *sharedHost {
	return &sharedHost{addresses: sharedAddress, answerTime: 200 * time.Millisecond}
}

func (h *sharedHost) dial(ctx context.Context, _, address string) (net.Conn, error) {
	h.dials.Add(1)
	if !strings.HasPrefix(address, sharedAddress) {
		return nil, &net.OpError{Op: "dial", Err: net.UnknownNetworkError("tcp6")}
	}
	isAt := func(where hang) bool { return address == fmt.Sprint(sharedAddress, ":", where) }
	if isAt(atConnect) {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	client, server := net.Pipe()
	switch {
	case isAt(never) && time.Since(h.start) >= h.downFor:
		go (&fakeNetwork{handler: h.answer}).serve(server)
	case isAt(inBody):
		go answerInPart(server, "HTTP/1.1 200 OK\r\n\r\nUser-agent: *\n")
	default:
		go answerInPart(server, "")
	}
	return client, nil
}

func (h *sharedHost) answer(http.ResponseWriter, *http.Request) {
	h.healthy.count(1)
	time.Sleep(h.answerTime)
	h.healthy.count(-1)
}

// answerInPart writes the text after each request, until the client leaves.
func answerInPart(conn net.Conn, text string) {
	defer conn.Close()
	request := make([]byte, 4096)
	for {
		if _, err := conn.Read(request); err != nil {
			return
		}
		if text != "" {
			fmt.Fprint(conn, text)
		}
	}
}

// fetchAll starts the sites in their order, and returns their files and the time that they took.
func (h *sharedHost) fetchAll(t *testing.T, sites []hang) ([]*web.RobotsTxt, time.Duration) {
	network := &fakeNetwork{names: map[string]string{"shared.test": h.addresses}}
	options := fetch.Defaults()
	options.Network = network.options().Network
	options.Network.Dial = h.dial
	client := fetch.NewClient(options)

	h.start = time.Now()
	files := make([]*web.RobotsTxt, len(sites))
	var all sync.WaitGroup
	for i, where := range sites {
		scheme := "http"
		if where == atHandshake {
			scheme = "https"
		}
		address, _, err := origin.Parse(fmt.Sprintf("%s://site-%d.test:%d", scheme, i, where))
		require.NoError(t, err)
		all.Go(func() { files[i] = fetchRobotsTxt(t, client, fetch.Target{Origin: address, ConnectTo: "shared.test"}) })
		synctest.Wait()
	}
	all.Wait()
	return files, time.Since(h.start)
}

func repeat(where hang, count int) []hang { return slices.Repeat([]hang{where}, count) }

// requireTrueResults requires that each healthy site was read, and that each other site timed out.
func requireTrueResults(t *testing.T, sites []hang, files []*web.RobotsTxt) {
	t.Helper()
	for i, where := range sites {
		if where == never {
			require.Equal(t, result.Found, files[i].State, "site %d", i)
			continue
		}
		require.Contains(t, files[i].Describe(), "it timed out", "site %d", i)
		require.Positive(t, files[i].Elapsed, "site %d was not asked", i)
	}
}

func forEachHang(t *testing.T, test func(t *testing.T, where hang)) {
	for name, where := range hangs {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, where) })
		})
	}
}

func TestAThousandSitesOnASilentAddress(t *testing.T) {
	forEachHang(t, func(t *testing.T, where hang) {
		for _, addresses := range []string{sharedAddress, sharedAddress + " 2001:db8::1"} {
			host := newSharedHost()
			host.addresses = addresses
			_, one := host.fetchAll(t, repeat(where, 1))
			sites := repeat(where, 1000)
			files, all := host.fetchAll(t, sites)
			t.Logf("%s: one takes %s, and all take %s", addresses, one, all)

			requireTrueResults(t, sites, files)
			assert.LessOrEqual(t, all, 3*one)
		}
	})
}

func TestDeadSitesHideNoHealthyNeighbour(t *testing.T) {
	forEachHang(t, func(t *testing.T, where hang) {
		for _, sites := range [][]hang{
			slices.Concat(repeat(where, 8), repeat(never, 100)),
			slices.Concat(repeat(where, 20), repeat(never, 100)),
			slices.Concat(repeat(where, 100), repeat(never, 300)),
			slices.Concat(repeat(never, 100), repeat(where, 100)),
			slices.Concat(repeat(where, 150), repeat(never, 1), repeat(where, 150)),
			slices.Repeat([]hang{where, never}, 50),
		} {
			host := newSharedHost()
			files, took := host.fetchAll(t, sites)
			t.Logf("%d sites take %s", len(sites), took)

			requireTrueResults(t, sites, files)
			assert.LessOrEqual(t, host.healthy.most, fetch.Defaults().PerAddress)
		}
	})
}

func TestAFewDeadSitesGetEveryAttempt(t *testing.T) {
	forEachHang(t, func(t *testing.T, where hang) {
		defaults := fetch.Defaults()
		host := newSharedHost()
		host.fetchAll(t, repeat(where, defaults.PerAddress))
		assert.EqualValues(t, defaults.PerAddress*(1+defaults.Retries), host.dials.Load())
	})
}

func TestASlowServerKeepsItsLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host := newSharedHost()
		host.answerTime = 9 * time.Second
		sites := slices.Concat(repeat(afterRequest, 8), repeat(never, 100))
		files, _ := host.fetchAll(t, sites)

		requireTrueResults(t, sites, files)
		assert.Equal(t, fetch.Defaults().PerAddress, host.healthy.most)
	})
}

func TestSitesAreAskedAgainWhenTheirAddressAnswersAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host := newSharedHost()
		host.downFor = 45 * time.Second
		sites := repeat(never, 1000)
		files, _ := host.fetchAll(t, sites)

		requireTrueResults(t, sites, files)
		assert.Equal(t, fetch.Defaults().PerAddress, host.healthy.most)
	})
}
