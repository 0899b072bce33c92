package web

import (
	"compress/flate"
	"compress/gzip"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// MaxHeaderBytes is the limit on a response's headers.
const MaxHeaderBytes = 256 << 10

// Failure is why no whole answer came.
type Failure struct {
	Cause     string // in plain words, to follow "could not be read: "
	NoServer  bool   // there is no such host, or nothing listens there
	Permanent bool   // another attempt would end the same way
	Local     bool   // this machine ran out of something
	TimedOut  bool   // the deadline passed
	NotAsked  bool   // the audit had stopped asking this server
	// CertificateFault is set if the certificate has expired or is for another name.
	// Unlike an issuer that this machine does not trust, that is the same for everyone.
	CertificateFault string
}

func (f *Failure) Error() string { return f.Cause }

// CheckProxy follows a cause that lies in our own proxy.
var CheckProxy = words.OperatorHint("check HTTPS_PROXY and HTTP_PROXY")

const afterRedirect = " (after a redirect to "

// NoteRedirect adds to the cause that the failure came at another URL than the first.
func (f *Failure) NoteRedirect(to string) { f.Cause += afterRedirect + words.Clip(to, 200) + ")" }

// Kind returns the cause without that URL, so that it is the same for many.
func (f *Failure) Kind() string {
	kind, _, _ := strings.Cut(f.Cause, afterRedirect)
	return kind
}

// PermanentFailure returns a failure that is not worth another attempt.
func PermanentFailure(format string, args ...any) *Failure {
	return &Failure{Cause: fmt.Sprintf(format, args...), Permanent: true}
}

// Explain puts a network error into plain words, and leaves out any URL in it.
func Explain(err error, timeout time.Duration) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	if failure := explainConnection(err, timeout); failure != nil {
		return failure
	}
	return explainAnswer(err)
}

// explainConnection returns nil if the fault is not in reaching the server.
func explainConnection(err error, timeout time.Duration) *Failure {
	operation, isNetwork := errors.AsType[*net.OpError](err)
	dns, isDNS := errors.AsType[*net.DNSError](err)
	certificate, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, isNotTLS := errors.AsType[tls.RecordHeaderError](err)
	isDial := isNetwork && operation.Op == "dial"
	switch {
	case (isNetwork || isDNS) && mentions(err, "too many open files", "no buffer space"):
		return &Failure{
			Cause: "this machine ran out of open files or sockets; " +
				"raise its limit (ulimit -n) or lower fetch.concurrency",
			Local: true,
		}
	case isNetwork && operation.Op == "proxyconnect":
		return &Failure{Cause: "our proxy could not be reached" + CheckProxy}
	case isNetwork && operation.Op == "socks connect":
		return &Failure{Cause: "our proxy did not connect us to the site" + CheckProxy}
	case isDNS && dns.IsNotFound: // the resolver says the same of a name that has only other records
		return &Failure{Cause: "DNS has no address for the name " + dns.Name, NoServer: true, Permanent: true}
	case isDNS:
		return &Failure{Cause: "DNS gave no answer for " + dns.Name}
	case isCertificate:
		return certificateFailure(certificate)
	case isTLSAlert(err):
		return PermanentFailure("the server refused the secure connection (%s)", operation.Err)
	case isNetwork && mentions(err, "no renegotiation"):
		return PermanentFailure("the server asks to renegotiate the secure connection, " +
			"which is not safe for a password or a secret header")
	case isNotTLS:
		return PermanentFailure(
			"the server does not speak HTTPS on this port%s",
			words.OperatorHint("if it is a plain HTTP site, write http:// before it"))
	case IsTimeout(err):
		return &Failure{Cause: fmt.Sprintf("it timed out, with no complete answer within %s", timeout), TimedOut: true}
	case isDial && mentions(err, "refused"):
		return &Failure{Cause: "the server refused the connection", NoServer: true}
	case isDial:
		return &Failure{Cause: "the network has no route to the server"}
	}
	return nil
}

func explainAnswer(err error) *Failure {
	_, isNetwork := errors.AsType[*net.OpError](err)
	_, isCorrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case isCorrupt || errors.Is(err, gzip.ErrHeader) || errors.Is(err, gzip.ErrChecksum):
		return &Failure{Cause: "its compressed answer is damaged and cannot be decoded"}
	case errors.Is(err, io.ErrUnexpectedEOF):
		return &Failure{Cause: "its answer was cut short"}
	case isNetwork || errors.Is(err, io.EOF) || mentions(err, "server closed"):
		return &Failure{Cause: "the server closed the connection before it had answered in full"}
	case mentions(err, "headers exceeded"):
		return PermanentFailure("its headers are larger than %d KiB", MaxHeaderBytes>>10)
	case mentions(err, "malformed", "chunk", "HTTP/1.x"):
		return &Failure{Cause: "its answer is not valid HTTP"}
	}
	return &Failure{Cause: "the exchange failed with " + words.Quote(err.Error())}
}

// mentions looks at an error's text, because the resolver turns system errors
// into text, and Windows numbers them differently.
func mentions(err error, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(err.Error(), text) })
}

// IsTimeout reports whether a deadline passed.
func IsTimeout(err error) bool {
	network, ok := errors.AsType[net.Error](err)
	return ok && network.Timeout()
}

// isTLSAlert reports whether the server ended the TLS handshake with an alert.
func isTLSAlert(err error) bool {
	operation, ok := errors.AsType[*net.OpError](err)
	return ok && operation.Op == "remote error"
}
