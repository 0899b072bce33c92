package fetch

import (
	"compress/flate"
	"compress/gzip"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Failure is why no whole answer came.
type Failure struct {
	Cause  string // in plain words, to follow "could not be read: "
	Absent bool   // there is no such host, or nothing listens there
	final  bool   // another attempt would end the same way
	ours   bool   // this machine ran out of something
}

func (f *Failure) Error() string { return f.Cause }

func final(cause string) *Failure { return &Failure{Cause: cause, final: true} }

// Explain words a network error for people, leaving out any URL in it.
func Explain(err error, timeout time.Duration) string { return explain(err, timeout).Cause }

func explain(err error, timeout time.Duration) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	// The resolver flattens system errors to text, and Windows numbers them differently.
	mentions := func(texts ...string) bool {
		for _, text := range texts {
			if strings.Contains(err.Error(), text) {
				return true
			}
		}
		return false
	}
	var (
		op, _      = errors.AsType[*net.OpError](err)
		dns, _     = errors.AsType[*net.DNSError](err)
		invalid, _ = errors.AsType[*tls.CertificateVerificationError](err)
		timed, _   = errors.AsType[net.Error](err)
		_, notTLS  = errors.AsType[tls.RecordHeaderError](err)
		_, corrupt = errors.AsType[flate.CorruptInputError](err)
	)
	switch {
	case (op != nil || dns != nil) && mentions("too many open files", "no buffer space"):
		return &Failure{Cause: "this machine ran out of open files or sockets; raise its limit (ulimit -n) or lower fetch.concurrency", ours: true}
	case op != nil && op.Op == "proxyconnect":
		return &Failure{Cause: "our proxy could not be reached; check HTTPS_PROXY and HTTP_PROXY"}
	case dns != nil && dns.IsNotFound:
		return &Failure{Cause: "the name " + dns.Name + " does not exist in DNS", Absent: true, final: true}
	case dns != nil:
		return &Failure{Cause: "DNS gave no answer for " + dns.Name}
	case invalid != nil:
		return final(explainCertificate(invalid))
	case isAlert(err):
		return final("the server refused the secure connection (" + op.Err.Error() + ")")
	case notTLS:
		return final("the server does not speak HTTPS on this port; if it is a plain HTTP site, write http:// before it")
	case timed != nil && timed.Timeout():
		return &Failure{Cause: fmt.Sprintf("it timed out, with no complete answer within %s", timeout)}
	case op != nil && op.Op == "dial" && mentions("refused"):
		return &Failure{Cause: "the server refused the connection", Absent: true}
	case op != nil && op.Op == "dial":
		return &Failure{Cause: "the network has no route to the server"}
	case corrupt || errors.Is(err, gzip.ErrHeader) || errors.Is(err, gzip.ErrChecksum):
		return &Failure{Cause: "its compressed answer is damaged and cannot be decoded"}
	case errors.Is(err, io.ErrUnexpectedEOF):
		return &Failure{Cause: "its answer was cut short"}
	case op != nil || errors.Is(err, io.EOF) || mentions("server closed"):
		return &Failure{Cause: "the server closed the connection before it had answered in full"}
	case mentions("headers exceeded"):
		return final(fmt.Sprintf("its headers are larger than %d KiB", maxHeaderBytes>>10))
	case mentions("malformed", "chunk", "HTTP/1.x"):
		return &Failure{Cause: "its answer is not valid HTTP"}
	}
	return &Failure{Cause: "the exchange failed with " + words.Quote(err.Error())}
}

// isAlert reports whether the server ended the TLS handshake with an alert.
func isAlert(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Op == "remote error"
}

func explainCertificate(failure *tls.CertificateVerificationError) string {
	leaf := failure.UnverifiedCertificates[0]
	if wrongHost, ok := errors.AsType[x509.HostnameError](failure.Err); ok {
		if len(leaf.DNSNames) == 0 {
			return "its certificate is not for the name " + wrongHost.Host
		}
		return fmt.Sprintf("its certificate is for %s, not for the name %s", words.List(leaf.DNSNames), wrongHost.Host)
	}
	switch now := time.Now(); {
	case now.After(leaf.NotAfter):
		return "its certificate expired on " + leaf.NotAfter.Format(time.DateOnly)
	case now.Before(leaf.NotBefore):
		return "its certificate is not valid until " + leaf.NotBefore.Format(time.DateOnly)
	}
	if _, unknown := errors.AsType[x509.UnknownAuthorityError](failure.Err); !unknown {
		return "its certificate is not valid (" + strings.TrimPrefix(failure.Err.Error(), "x509: ") + ")"
	}
	const ownAuthority = "if its issuer is your own, name that in fetch.ca_file"
	switch {
	case leaf.Issuer.String() == leaf.Subject.String():
		return "its certificate is self-signed; " + ownAuthority
	case len(failure.UnverifiedCertificates) == 1:
		return "its certificate cannot be verified, most likely because the server omits its intermediate certificate, which browsers often forgive; " + ownAuthority
	}
	return "its certificate comes from an authority that this machine does not trust; " + ownAuthority
}
