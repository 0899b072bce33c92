//go:build linux

package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/netip"
	"net/url"
	"path/filepath"
	"time"

	"golang.org/x/net/dns/dnsmessage"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
)

// names measures what DNS adds. A process cannot be given a resolver from
// outside, so this calls the audit as a library, without the reports.
func (b *bench) names() {
	s := b.serve(*siteCount, b.corpusAnswer)
	defer s.Close()
	socket := must(new(net.ListenConfig).ListenPacket(context.Background(), "udp4", "127.0.0.1:0"))
	defer socket.Close()
	go resolve(socket)
	resolver := net.Resolver{PreferGo: true, Dial: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "udp4", socket.LocalAddr().String())
	}}
	run := func(sites string) func() cost {
		cfg := must(config.Parse(filepath.Join(b.dir, "names.yaml"), []byte(policy+"sites:\n"+sites), audit.Vocabulary()))
		cfg.Fetch.Network.Proxy = func(*url.URL) (*url.URL, error) { return nil, nil }
		cfg.Fetch.Network.Lookup = func(ctx context.Context, host string) ([]netip.Addr, error) {
			return resolver.LookupNetIP(ctx, "ip", host+".")
		}
		return timed(func() {
			for _, site := range must(audit.Run(context.Background(), cfg, time.Now(), nil)).Sites {
				if !site.Robots.State.Known() {
					log.Panicf("%s was not fetched: %s", site.Site, site.Results[0].Message)
				}
			}
		})
	}
	c := medians(*rounds, run(s.list(*siteCount)), run(lines(*siteCount, func(i int) string { return fmt.Sprintf("- %s:%d", nameOf(i), s.port) })))
	row("by address", "%7.3f s", c[0].wall.Seconds())
	row("by name, with a resolver that takes 20 ms", "%7.3f s  %.2f×", c[1].wall.Seconds(), c[1].over(c[0]))
}

func resolve(socket net.PacketConn) {
	packet := make([]byte, 1500)
	for {
		n, client, err := socket.ReadFrom(packet)
		if err != nil {
			return
		}
		var message dnsmessage.Message
		check(message.Unpack(packet[:n]))
		question := message.Questions[0]
		message.Response, message.Authoritative, message.Additionals = true, true, nil
		var site int
		if _, err := fmt.Sscanf(question.Name.String(), "site-%d.", &site); err == nil && question.Type == dnsmessage.TypeA {
			header := dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class}
			message.Answers = []dnsmessage.Resource{{Header: header, Body: &dnsmessage.AResource{A: addressOf(site).As4()}}}
		}
		answer := must(message.Pack())
		time.AfterFunc(20*time.Millisecond, func() { _, _ = socket.WriteTo(answer, client) }) // the client retries a lost one
	}
}
