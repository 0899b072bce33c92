package fetch_test

import (
	"bufio"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/audit/audittest"
	"github.com/robotsaudit/robotsaudit/audit/fetch"
	"github.com/robotsaudit/robotsaudit/audit/fetch/loopback"
	"github.com/robotsaudit/robotsaudit/audit/origin"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/web"
)

var secret = http.Header{"X-Token": {"secret"}}

func fetchTrusting(t *testing.T, root *x509.Certificate, address string, header http.Header) *web.RobotsTxt {
	t.Helper()
	at, _, err := origin.Parse(address)
	require.NoError(t, err)
	options := fetch.Options{Roots: x509.NewCertPool()}
	options.Roots.AddCert(root)
	return fetchRobotsTxt(t, fetch.NewClient(options), fetch.Target{Origin: at, Header: header})
}

func TestOldCipherSuitesAreAcceptedOnlyWithoutSecrets(t *testing.T) {
	for _, suite := range []uint16{
		tls.TLS_RSA_WITH_AES_128_GCM_SHA256,
		tls.TLS_RSA_WITH_AES_256_CBC_SHA,
		tls.TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256,
	} {
		t.Run(tls.CipherSuiteName(suite), func(t *testing.T) {
			old := httptest.NewUnstartedServer(audittest.OK(""))
			old.TLS = &tls.Config{MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{suite}}
			old.Config.ErrorLog = log.New(io.Discard, "", 0)
			old.StartTLS()
			defer old.Close()
			modern := httptest.NewTLSServer(audittest.Redirect(old.URL + "/robots.txt"))
			defer modern.Close()

			root := old.Certificate()
			assert.Equal(t, result.Found, fetchTrusting(t, root, old.URL, nil).State)
			assert.Equal(t, result.Unreachable, fetchTrusting(t, root, old.URL, secret).State)
			assert.Equal(t, result.Found, fetchTrusting(t, root, modern.URL, secret).State, "another origin gets none")
		})
	}
}

func TestRenegotiationIsAcceptedOnlyWithoutSecrets(t *testing.T) {
	certificate, err := loopback.Issue(loopback.Template("a.test"), nil)
	require.NoError(t, err)

	fetched := fetchTrusting(t, certificate.Leaf, startRenegotiating(t, certificate), nil)
	assert.Equal(t, result.Found, fetched.State, fetched.Describe())

	fetched = fetchTrusting(t, certificate.Leaf, startRenegotiating(t, certificate), secret)
	assert.Contains(t, fetched.Describe(), "asks to renegotiate")
}

// startRenegotiating returns the URL of a server that renegotiates before it answers. Go's own server cannot.
func startRenegotiating(t *testing.T, certificate tls.Certificate) string {
	t.Helper()
	version, _ := exec.CommandContext(t.Context(), "openssl", "version").Output()
	if !strings.HasPrefix(string(version), "OpenSSL 3") {
		t.Skip("OpenSSL 3 is not on PATH")
	}
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	require.NoError(t, err)
	both := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Leaf.Raw})
	both = append(both, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	path := filepath.Join(t.TempDir(), "server.pem")
	require.NoError(t, os.WriteFile(path, both, 0o600))

	server := exec.CommandContext(t.Context(),
		"openssl", "s_server", "-accept", "127.0.0.1:0", "-tls1_2", "-msg", "-cert", path)
	commands, err := server.StdinPipe()
	require.NoError(t, err)
	output, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the end of the test kills it

	lines := bufio.NewScanner(output)
	waitFor := func(start, end string) string {
		for lines.Scan() {
			if strings.HasPrefix(lines.Text(), start) && strings.HasSuffix(lines.Text(), end) {
				break
			}
		}
		return lines.Text()
	}
	address := strings.TrimPrefix(waitFor("ACCEPT ", ""), "ACCEPT ")
	go func() {
		waitFor("GET ", "")
		fmt.Fprint(commands, "r\n")
		waitFor(">>>", "Finished")
		fmt.Fprint(commands, "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")
	}()
	return "https://" + address
}
