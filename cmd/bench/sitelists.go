//go:build linux

package main

import (
	"fmt"

	"github.com/xuri/excelize/v2"
)

// The write functions in this file store the same sites in different formats.
// Each returns the path of a config that lists them.

const (
	largeConfigFile = "large.yaml"
	clientCount     = 500
)

func clientOf(site int) string {
	return fmt.Sprintf("c%d", site%clientCount)
}

func (b *bench) writeYAMLSites(count int) string {
	items := joinLines(count, func(site int) string {
		return fmt.Sprintf("- {site: %s, policy: production, labels: {client: %s}}", siteName(site), clientOf(site))
	})
	return b.writeFile(largeConfigFile, "sites:\n"+items)
}

func (b *bench) writeCSVSites(count int) string {
	rows := joinLines(count, func(site int) string {
		return siteName(site) + ",production," + clientOf(site)
	})
	return b.writeListAndConfig("list.csv", "site,policy,client\n"+rows)
}

func (b *bench) writeWorkbookSites(count int) string {
	book := excelize.NewFile()
	setRow := func(number int, cells ...string) {
		panicOnError(book.SetSheetRow("Sheet1", fmt.Sprintf("A%d", number), &cells))
	}
	setRow(1, "site", "policy", "client")
	for site := range count {
		setRow(site+2, siteName(site), "production", clientOf(site))
	}
	content := must(book.WriteToBuffer())
	return b.writeListAndConfig("list.xlsx", content.String())
}

func (b *bench) writeListAndConfig(listName, content string) string {
	listPath := b.writeFile(listName, content)
	return b.writeFile(largeConfigFile, "sites: [{from: "+listPath+"}]")
}
