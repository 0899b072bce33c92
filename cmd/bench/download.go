//go:build linux

package main

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// downloadCommand is the first argument that makes this program call downloadAll and nothing else.
const downloadCommand = "download-only"

const parallelDownloads = 1024

// downloadAll fetches the robots.txt and the home page of each origin in a list. It is the
// simple, untuned Go program with which the audit is compared.
func downloadAll(listPath string) {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(must(os.ReadFile(caFile)))
	client := &http.Client{
		Timeout: time.Minute,
		Transport: &http.Transport{
			MaxIdleConns:    parallelDownloads,
			TLSClientConfig: &tls.Config{RootCAs: roots},
		},
	}

	list := must(os.ReadFile(listPath))
	var workers errgroup.Group
	workers.SetLimit(parallelDownloads)
	for origin := range strings.FieldsSeq(string(list)) {
		workers.Go(func() error {
			return errors.Join(download(client, origin+"/robots.txt"), download(client, origin+"/"))
		})
	}
	panicOnError(workers.Wait())
}

func download(client *http.Client, url string) error {
	response, err := client.Get(url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return err
}
