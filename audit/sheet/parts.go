package sheet

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
)

// part is one of the XML files inside a workbook. Excelize searches all of a sheet's links and merged cells
// each time that it is asked about one cell, which is too slow for a long list. So these are read from the XML.
type part struct {
	book *excelize.File
	path string
}

// sheetPart finds the part that holds a sheet. If there is none, the part that it returns is empty.
func sheetPart(book *excelize.File, sheet string) (part, error) {
	root := part{book: book}
	workbook := root
	err := root.eachRelationship(func(relationship element) {
		if strings.HasSuffix(relationship.attribute("Type"), "/officeDocument") {
			workbook = root.follow(relationship.attribute("Target"))
		}
	})
	if err != nil {
		return root, err
	}
	targets, err := workbook.targets()
	if err != nil {
		return root, err
	}
	found := root
	err = workbook.eachElement(workbook.content(), func(e element) {
		if e.is("sheet") && e.attribute("name") == sheet {
			found = workbook.follow(targets[e.attribute("id")])
		}
	})
	return found, err
}

// content is empty if the workbook has no such part.
func (p part) content() []byte {
	stored, _ := p.book.Pkg.Load(p.path)
	content, _ := stored.([]byte)
	return content
}

// splitAfterRows splits a sheet's XML where its rows end, so that each half can be read without the other.
func splitAfterRows(content []byte) (rows, rest []byte) {
	_, rest, _ = bytes.CutLast(content, []byte("sheetData>"))
	return content[:len(content)-len(rest)], rest
}

// follow returns the part that one of this part's relationships names.
func (p part) follow(target string) part {
	target = strings.ReplaceAll(target, `\`, "/")
	if !path.IsAbs(target) {
		target = path.Join(path.Dir(p.path), target)
	}
	return part{book: p.book, path: strings.TrimPrefix(path.Clean(target), "/")}
}

// targets returns the parts and the URLs that this part refers to, by their IDs.
func (p part) targets() (map[string]string, error) {
	targets := map[string]string{}
	err := p.eachRelationship(func(relationship element) {
		targets[relationship.attribute("Id")] = relationship.attribute("Target")
	})
	return targets, err
}

func (p part) eachRelationship(visit func(element)) error {
	folder, name := path.Split(p.path)
	list := part{book: p.book, path: folder + "_rels/" + name + ".rels"}
	return list.eachElement(list.content(), func(e element) {
		if e.is("Relationship") {
			visit(e)
		}
	})
}

// element is the start of an XML element. Its methods ignore namespaces, which differ between programs.
type element xml.StartElement

func (e element) is(name string) bool { return e.Name.Local == name }

func (e element) attribute(name string) string {
	for _, attribute := range e.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (p part) eachElement(content []byte, visit func(element)) error {
	return p.eachToken(content, func(token xml.Token) {
		if start, isStart := token.(xml.StartElement); isStart {
			visit(element(start))
		}
	})
}

// eachToken does not match start and end tags, so the content may be a piece of the part.
func (p part) eachToken(content []byte, visit func(xml.Token)) error {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = p.book.CharsetReader
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		visit(token)
	}
}
