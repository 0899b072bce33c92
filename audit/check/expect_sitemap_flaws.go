package check

import "github.com/robotsaudit/robotsaudit/audit/sitemap"

// flawMeaning is what one kind of flaw in a file does, and what to do about it.
type flawMeaning struct {
	weight weight
	effect string // the file's address follows it
	fix    string // SITE stands for the site's address
}

const (
	cannotUse     = "Search engines cannot use the sitemap"
	losesURLs     = "Search engines lose URLs from the sitemap"
	strictReaders = "Strict readers may reject the sitemap"
	ignoresPart   = "Search engines ignore a part of the sitemap"
)

var flawMeanings = map[sitemap.Kind]flawMeaning{
	sitemap.Blank: {rejected, cannotUse,
		"Look in the error log of SITE for the reason why the sitemap comes out empty."},
	sitemap.NoEntries: {rejected, cannotUse,
		"Make the sitemap list the pages of SITE, or remove its Sitemap line."},
	sitemap.WebPage: {rejected, cannotUse,
		"Make SITE serve the sitemap itself at that address. Often the file is missing, and a general page answers."},
	sitemap.NotASitemap: {rejected, cannotUse,
		"Make SITE serve only a sitemap at that address: XML, a feed, or a text file with one URL on each line."},
	sitemap.DamagedGzip: {rejected, cannotUse,
		"Compress the sitemap of SITE again with gzip, and upload the whole file."},
	sitemap.Malformed: {rejected, cannotUse,
		"Correct the XML in the sitemap of SITE. Common causes are an & that is not written as &amp;, " +
			"an error message in the output, and a file that is cut short."},
	sitemap.TooLarge: {rejected, cannotUse,
		"Split the sitemap of SITE into files of at most 50,000 URLs and 50 MB, and list them in an index."},
	sitemap.TooDeep: {unseen, "This audit could not finish the sitemap",
		"Check that the sitemap of SITE closes each tag that it opens."},

	sitemap.NotUTF8: {rejected, cannotUse,
		`Write the sitemap of SITE in UTF-8, and declare encoding="UTF-8" if it is XML.`},
	sitemap.FalseEncoding: {rejected, cannotUse,
		`Change the first line of the sitemap of SITE to <?xml version="1.0" encoding="UTF-8"?>.`},
	sitemap.NeedlessEncoding: {tolerated, strictReaders,
		`Declare encoding="UTF-8" in the sitemap of SITE.`},

	sitemap.WrongNamespace: {rejected, cannotUse,
		`In the sitemap of SITE, write exactly xmlns="` + sitemap.Namespace + `" on the root element, ` +
			"and on no other."},
	sitemap.UndeclaredPrefix: {rejected, cannotUse,
		"In the sitemap of SITE, declare the prefix with an xmlns attribute on the root element."},
	sitemap.MisplacedTag: {rejected, losesURLs,
		"In the sitemap of SITE, give each page one <url> with one <loc>, in lower case. " +
			"An index has <sitemap> in place of <url>."},
	sitemap.UnknownTag: {tolerated, ignoresPart,
		"In the sitemap of SITE, correct or remove the tag, or give it the namespace of its extension."},

	sitemap.NoLocation: {rejected, losesURLs,
		"Give each entry a <loc> with a full URL that starts with SITE/, or leave the entry out."},
	sitemap.RelativeURL: {rejected, losesURLs,
		"Write each URL in the sitemap in full, starting with SITE/."},
	sitemap.InvalidURL: {rejected, losesURLs,
		"In the sitemap of SITE, keep each URL under 2,048 characters, and escape it: a space is %20."},
	sitemap.BadDate: {tolerated, "Search engines ignore dates in the sitemap",
		"In the sitemap of SITE, write lastmod as 2026-03-04, or with a time zone as 2026-03-04T09:15:00+00:00."},
	sitemap.BadHint: {tolerated, ignoresPart,
		"In the sitemap of SITE, correct changefreq and priority, or leave them out. Google uses neither."},

	sitemap.LeadingSpace: {tolerated, strictReaders,
		"Make the sitemap of SITE start with <?xml. Often a plugin or a template prints an empty line first."},
	sitemap.AfterXML: {tolerated, strictReaders,
		"Find the plugin or cache on SITE that adds text after the XML, and turn it off for sitemaps."},
	sitemap.AfterGzip: {tolerated, strictReaders,
		"Find the plugin or cache on SITE that adds bytes after the gzip data, and turn it off for sitemaps."},
}
