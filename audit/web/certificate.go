package web

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// Certificate is one that a server showed, and that was accepted.
type Certificate struct {
	Host      string // the name that was asked for
	NotBefore time.Time
	NotAfter  time.Time
}

func certificateFailure(failure *tls.CertificateVerificationError) *Failure {
	if fault := certainFault(failure); fault != "" {
		return &Failure{Cause: fault, Permanent: true, CertificateFault: fault}
	}
	return PermanentFailure("%s", explainDistrust(failure))
}

// certainFault returns "" unless the certificate has expired or is for another name.
func certainFault(failure *tls.CertificateVerificationError) string {
	leaf := failure.UnverifiedCertificates[0]
	wrongHost, isWrongHost := errors.AsType[x509.HostnameError](failure.Err)
	switch {
	case isWrongHost && len(leaf.DNSNames) == 0:
		return "its certificate is not for the name " + wrongHost.Host
	case isWrongHost:
		return fmt.Sprintf("its certificate is for %s, not for the name %s", words.List(leaf.DNSNames), wrongHost.Host)
	case time.Now().After(leaf.NotAfter):
		return "its certificate expired on " + leaf.NotAfter.Format(time.DateOnly)
	}
	return ""
}

func explainDistrust(failure *tls.CertificateVerificationError) string {
	leaf := failure.UnverifiedCertificates[0]
	_, isUnknownAuthority := errors.AsType[x509.UnknownAuthorityError](failure.Err)
	ownAuthority := words.OperatorHint("if its issuer is your own, name that in fetch.ca_file or --ca-file")
	switch {
	case time.Now().Before(leaf.NotBefore):
		return "its certificate is not valid until " + leaf.NotBefore.Format(time.DateOnly)
	case !isUnknownAuthority:
		return "its certificate is not valid (" + strings.TrimPrefix(failure.Err.Error(), "x509: ") + ")"
	case leaf.Issuer.String() == leaf.Subject.String():
		return "its certificate is self-signed" + ownAuthority
	case len(failure.UnverifiedCertificates) == 1:
		return "its certificate cannot be verified, most likely because the server omits its intermediate " +
			"certificate, which browsers often forgive" + ownAuthority
	}
	return "its certificate comes from an authority that this machine does not trust" + ownAuthority
}
