package page

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// parser fills in a Content, one tag at a time.
type parser struct {
	Content
	pastHead   bool
	inNoscript bool
	inTitle    bool
	seenAssets map[string]bool
	seenRules  map[ruleKey]bool
}

// readBody reads the whole page, because Google obeys a robots tag in the body too.
func (p *parser) readBody(text io.Reader) {
	tokens := html.NewTokenizer(text)
	for more := true; more; {
		more = p.readToken(tokens)
	}
}

// readToken takes in the next token, and reports whether there was one.
func (p *parser) readToken(tokens *html.Tokenizer) bool {
	kind := tokens.Next()
	p.Size += len(tokens.Raw())
	isTitle := p.inTitle
	p.inTitle = false
	switch kind {
	case html.TextToken:
		if isTitle {
			text := bytes.TrimSpace(tokens.Raw())
			p.Title = string(text[:min(len(text), maxTitle)])
		}
	case html.StartTagToken, html.SelfClosingTagToken:
		p.readStartTag(tokens)
	case html.EndTagToken:
		if p.inNoscript {
			name, _ := tokens.TagName()
			p.inNoscript = atom.Lookup(name) != atom.Noscript
		}
	}
	return kind != html.ErrorToken
}

// headTags may stand in the head. Any other tag starts the body.
var headTags = []atom.Atom{
	atom.Html, atom.Head, atom.Title, atom.Meta, atom.Link, atom.Base,
	atom.Script, atom.Style, atom.Noscript, atom.Template,
}

func (p *parser) readStartTag(tokens *html.Tokenizer) {
	name, _ := tokens.TagName()
	tag := atom.Lookup(name)
	if !p.pastHead && !p.inNoscript {
		p.pastHead = !slices.Contains(headTags, tag)
	}
	switch tag {
	case atom.Noscript:
		p.inNoscript = true
		tokens.NextIsNotRawText()
	case atom.Title:
		p.inTitle = !p.pastHead && p.Title == ""
	case atom.Meta:
		p.readMeta(attributesOf(tokens))
	case atom.Link:
		p.readLink(attributesOf(tokens))
	case atom.Script:
		p.readScript(attributesOf(tokens))
	case atom.Base:
		p.Base = cmp.Or(p.Base, attributesOf(tokens).get("href"))
	case atom.Input:
		if strings.EqualFold(attributesOf(tokens).get("type"), "password") {
			p.HasPasswordField = true
		}
	case atom.A:
		if len(p.Links) < maxLinks {
			p.addLink(attributesOf(tokens).get("href"))
		}
	}
}

func (p *parser) readMeta(meta attributes) {
	// A refresh in noscript is for browsers without JavaScript, and search engines run that.
	if strings.EqualFold(meta.get("http-equiv"), "refresh") && !p.inNoscript {
		p.Refresh = cmp.Or(p.Refresh, quickRefresh(meta.get("content")))
	}
	agent := strings.ToLower(meta.get("name"))
	const maxNameLength = 100
	if agent == "" || len(agent) > maxNameLength {
		return
	}
	for d := range parseDirectives(agent, meta.get("content"), "its "+agent+" meta tag") {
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

func (p *parser) readLink(link attributes) {
	href := link.get("href")
	isPreloaded := link.hasRel("preload") && (link.get("as") == "style" || link.get("as") == "script")
	isForScreen := !strings.EqualFold(link.get("media"), "print") || link.has("onload") // that can change the media
	switch {
	case link.hasRel("stylesheet") && isForScreen || link.hasRel("modulepreload") || isPreloaded:
		p.addAsset(href)
	case href != "" && !p.pastHead && isCanonical(link) && len(p.Canonicals) < maxCanonicals:
		p.Canonicals = append(p.Canonicals, href)
	}
}

func (p *parser) readScript(script attributes) {
	// Consent tools give a script this type, so that it is not loaded until a person agrees.
	waitsForConsent := strings.EqualFold(script.get("type"), "text/plain")
	isForOldBrowsers := script.has("nomodule")
	if !waitsForConsent && !isForOldBrowsers {
		p.addAsset(script.get("src"))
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

func (p *parser) addLink(reference string) {
	if reference != "" && !strings.HasPrefix(reference, "#") {
		p.Links = append(p.Links, reference)
	}
}

type attribute struct{ name, value string }

// attributes are those of a tag, or the parameters of a link in a header.
type attributes []attribute

func attributesOf(tokens *html.Tokenizer) attributes {
	var all attributes
	for more := true; more; {
		var name, value []byte
		name, value, more = tokens.TagAttr()
		all = append(all, attribute{name: atom.String(name), value: string(bytes.TrimSpace(value))})
	}
	return all
}

func (all attributes) get(name string) string {
	for _, a := range all {
		if a.name == name {
			return a.value
		}
	}
	return ""
}

func (all attributes) has(name string) bool {
	return slices.ContainsFunc(all, func(a attribute) bool { return a.name == name })
}

func (all attributes) hasRel(relation string) bool {
	return slices.Contains(strings.Fields(strings.ToLower(all.get("rel"))), relation)
}
