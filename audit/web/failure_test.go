package web_test

import (
	"compress/gzip"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/robotsaudit/robotsaudit/audit/web"
)

func TestExplain(t *testing.T) {
	during := func(operation string, err error) error { return &net.OpError{Op: operation, Err: err} }
	tests := []struct {
		err     error
		failure web.Failure
	}{
		{
			&net.DNSError{Name: "a.test", IsNotFound: true},
			web.Failure{Cause: "DNS has no address for the name a.test", NoServer: true, Permanent: true},
		},
		{&net.DNSError{Name: "a.test", IsTimeout: true}, web.Failure{Cause: "DNS gave no answer for a.test"}},
		{during("dial", syscall.ECONNREFUSED), web.Failure{Cause: "the server refused the connection", NoServer: true}},
		{during("dial", syscall.EHOSTUNREACH), web.Failure{Cause: "the network has no route to the server"}},
		{
			during("proxyconnect", syscall.ECONNREFUSED),
			web.Failure{Cause: "our proxy could not be reached" + web.CheckProxy},
		},
		{
			during("socks connect", io.EOF),
			web.Failure{Cause: "our proxy did not connect us to the site" + web.CheckProxy},
		},
		{
			during("remote error", tls.AlertError(40)),
			web.Failure{Cause: "the server refused the secure connection (tls: handshake failure)", Permanent: true},
		},
		{
			context.DeadlineExceeded,
			web.Failure{Cause: "it timed out, with no complete answer within 10s", TimedOut: true},
		},
		{io.ErrUnexpectedEOF, web.Failure{Cause: "its answer was cut short"}},
		{io.EOF, web.Failure{Cause: "the server closed the connection before it had answered in full"}},
		{gzip.ErrChecksum, web.Failure{Cause: "its compressed answer is damaged and cannot be decoded"}},
		{errors.New("malformed HTTP response"), web.Failure{Cause: "its answer is not valid HTTP"}},
		{errors.New("odd"), web.Failure{Cause: `the exchange failed with "odd"`}},
	}
	for _, test := range tests {
		assert.Equal(t, test.failure, *web.Explain(test.err, 10*time.Second))
	}
}
