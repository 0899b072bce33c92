//go:build linux

package main

import (
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"time"

	"github.com/robotsaudit/robotsaudit/audit/fetch/loopback"
)

const (
	// caFile holds the certificate that clients must trust. It is in the temporary folder.
	caFile = "ca.pem"
	// Every site's certificate is also valid for the names under sharedDomain.
	sharedDomain = "crowd.test"
)

// issueCertificates returns a certificate for each site, and writes their new authority to caFile.
func (b *bench) issueCertificates(sites int) []tls.Certificate {
	notBefore := time.Now().Add(-time.Hour)
	notAfter := time.Now().Add(24 * time.Hour)

	authorityTemplate := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "bench"},
		IsCA:                  true,
		BasicConstraintsValid: true,
		KeyUsage:              x509.KeyUsageCertSign,
		NotBefore:             notBefore,
		NotAfter:              notAfter,
	}
	authority := must(loopback.Issue(authorityTemplate, nil))
	authorityPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: authority.Leaf.Raw})
	b.writeFile(caFile, string(authorityPEM))

	certificates := make([]tls.Certificate, sites)
	for site := range certificates {
		template := &x509.Certificate{
			IPAddresses: []net.IP{siteIP(site).AsSlice()},
			DNSNames:    []string{siteName(site), "*." + sharedDomain},
			NotBefore:   notBefore,
			NotAfter:    notAfter,
		}
		certificates[site] = must(loopback.Issue(template, &authority))
		// The server does not need the parsed form, which would slow its garbage collector.
		certificates[site].Leaf = nil
	}
	return certificates
}
