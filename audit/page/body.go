package page

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/robotsaudit/robotsaudit/audit/markup"
)

// parser fills in a Content, one tag at a time.
type parser struct {
	Content
	decoder    markup.Decoder
	pastHead   bool
	inNoscript bool
	inTitle    bool
	seenAssets map[string]bool
	seenRules  map[ruleKey]bool
}

// readBody reads the whole page, because Google obeys a robots tag in the body too.
func (p *parser) readBody(text io.Reader) {
	tokens := markup.NewScanner(text)
	defer tokens.Close()
	for tokens.Next() {
		p.readToken(tokens)
	}
}

func (p *parser) readToken(tokens *markup.Scanner) {
	p.Size += len(tokens.Raw())
	isTitle := p.inTitle
	p.inTitle = false
	switch tokens.Kind {
	case markup.Text:
		if isTitle {
			text := bytes.TrimSpace(tokens.Raw())
			p.Title = string(text[:min(len(text), maxTitle)])
		}
	case markup.StartTag:
		p.readStartTag(tokens)
	case markup.EndTag:
		p.inNoscript = p.inNoscript && tokens.Name() != atom.Noscript
	}
}

// headTags may stand in the head. Any other tag starts the body.
var headTags = []atom.Atom{
	atom.Html, atom.Head, atom.Title, atom.Meta, atom.Link, atom.Base,
	atom.Script, atom.Style, atom.Noscript, atom.Template,
}

func (p *parser) readStartTag(tokens *markup.Scanner) {
	tag := tokens.Name()
	if !p.pastHead && !p.inNoscript {
		p.pastHead = !slices.Contains(headTags, tag)
	}
	switch tag {
	case atom.Noscript:
		p.inNoscript = true
		tokens.ReadContentAsMarkup()
	case atom.Title:
		p.inTitle = !p.pastHead && p.Title == ""
	case atom.Meta:
		p.readMeta(p.decoder.Attributes(tokens.Raw()))
	case atom.Link:
		p.readLink(p.decoder.Attributes(tokens.Raw()))
	case atom.Script:
		p.readScript(p.decoder.Attributes(tokens.Raw()))
	case atom.Base:
		p.Base = cmp.Or(p.Base, p.decoder.Attributes(tokens.Raw()).Get("href"))
	case atom.Input:
		if strings.EqualFold(p.decoder.Attributes(tokens.Raw()).Get("type"), "password") {
			p.HasPasswordField = true
		}
	case atom.A:
		p.Anchors.add(tokens.Raw())
	}
}

func (p *parser) readMeta(meta markup.Attributes) {
	// A refresh in noscript is for browsers without JavaScript, and search engines run that.
	if strings.EqualFold(meta.Get("http-equiv"), "refresh") && !p.inNoscript {
		p.Refresh = cmp.Or(p.Refresh, quickRefresh(meta.Get("content")))
	}
	agent := strings.ToLower(meta.Get("name"))
	const maxNameLength = 100
	if agent == "" || len(agent) > maxNameLength {
		return
	}
	for d := range parseDirectives(agent, meta.Get("content"), "its "+agent+" meta tag") {
		if p.Size > googlebotLimit {
			d.isUnclear = true
			d.phrase += ", past the first 2 MB, where Googlebot stops reading"
		}
		p.addDirective(d)
	}
}

type ruleKey struct {
	agent     string
	from      int64
	isUnclear bool
}

// addDirective keeps only the first of equal rules, so that a page cannot fill the memory with them.
func (p *parser) addDirective(d directive) {
	key := ruleKey{agent: d.agent, from: d.from.Unix(), isUnclear: d.isUnclear}
	if p.seenRules[key] {
		return
	}
	if p.seenRules == nil {
		p.seenRules = map[ruleKey]bool{}
	}
	p.seenRules[key] = true
	p.directives = append(p.directives, d)
}

func (p *parser) readLink(link markup.Attributes) {
	href := link.Get("href")
	isPreloaded := hasRel(link, "preload") && (link.Get("as") == "style" || link.Get("as") == "script")
	isForScreen := !strings.EqualFold(link.Get("media"), "print") || link.Has("onload") // that can change the media
	switch {
	case hasRel(link, "stylesheet") && isForScreen || hasRel(link, "modulepreload") || isPreloaded:
		p.addAsset(href)
	case href != "" && !p.pastHead && isCanonical(link) && len(p.Canonicals) < maxCanonicals:
		p.Canonicals = append(p.Canonicals, href)
	}
}

func (p *parser) readScript(script markup.Attributes) {
	// Consent tools give a script this type, so that it is not loaded until a person agrees.
	waitsForConsent := strings.EqualFold(script.Get("type"), "text/plain")
	isForOldBrowsers := script.Has("nomodule")
	if !waitsForConsent && !isForOldBrowsers {
		p.addAsset(script.Get("src"))
	}
}

func (p *parser) addAsset(reference string) {
	if reference == "" || p.seenAssets[reference] {
		return
	}
	if len(p.Assets) == MaxAssets {
		p.TooManyAssets = true
		return
	}
	if p.seenAssets == nil {
		p.seenAssets = map[string]bool{}
	}
	p.seenAssets[reference] = true
	p.Assets = append(p.Assets, reference)
}

func hasRel(link markup.Attributes, relation string) bool {
	return slices.Contains(strings.Fields(strings.ToLower(link.Get("rel"))), relation)
}
