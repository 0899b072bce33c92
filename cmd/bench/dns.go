//go:build linux

package main

import (
	"context"
	"net"
	"net/netip"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

const (
	dnsDelay      = 20 * time.Millisecond
	maxPacketSize = 1500
)

// dnsServer resolves the sites' names to their loopback addresses.
type dnsServer struct {
	socket   net.PacketConn
	resolver *net.Resolver // it asks only this server
}

func startDNSServer() *dnsServer {
	var config net.ListenConfig
	socket := must(config.ListenPacket(context.Background(), "udp4", "127.0.0.1:0"))
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		var dialer net.Dialer
		return dialer.DialContext(ctx, "udp4", socket.LocalAddr().String())
	}
	s := &dnsServer{socket: socket, resolver: &net.Resolver{PreferGo: true, Dial: dial}}
	go s.serve()
	return s
}

func (s *dnsServer) close() {
	s.socket.Close()
}

func (s *dnsServer) lookup(ctx context.Context, host string) ([]netip.Addr, error) {
	// The final dot keeps the resolver from trying the machine's search domains.
	return s.resolver.LookupNetIP(ctx, "ip", host+".")
}

// serve answers queries until the socket is closed.
func (s *dnsServer) serve() {
	buffer := make([]byte, maxPacketSize)
	for {
		length, client, err := s.socket.ReadFrom(buffer)
		if err != nil {
			return
		}
		response := dnsResponse(buffer[:length])
		time.AfterFunc(dnsDelay, func() {
			_, _ = s.socket.WriteTo(response, client) // the client asks again if this is lost
		})
	}
}

// dnsResponse gives a site's IPv4 address. Any other query gets an empty answer.
func dnsResponse(query []byte) []byte {
	var message dnsmessage.Message
	panicOnError(message.Unpack(query))
	message.Response = true
	message.Authoritative = true
	message.Additionals = nil

	question := message.Questions[0]
	site, isSite := siteNamed(question.Name.String())
	if isSite && question.Type == dnsmessage.TypeA {
		message.Answers = []dnsmessage.Resource{{
			Header: dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class},
			Body:   &dnsmessage.AResource{A: siteIP(site).As4()},
		}}
	}
	return must(message.Pack())
}
