package config

import (
	"bytes"
	"image"
	_ "image/gif" // these register the formats
	_ "image/jpeg"
	_ "image/png"

	"gopkg.in/yaml.v3"

	"github.com/robotsaudit/robotsaudit/audit/files"
	"github.com/robotsaudit/robotsaudit/audit/result"
)

// maxLogoSize is small, because every client's workbook and page holds a copy.
const maxLogoSize = 1 << 20

// logo returns nil if there is none. It takes only the formats that both Excel and browsers show.
func (l *loader) logo(node *yaml.Node) *result.Logo {
	name := l.verbatim(node)
	if name == "" {
		return nil
	}
	content, err := files.Read(l.path(name), maxLogoSize)
	if err != nil {
		l.fail(node, "the logo %s cannot be read: %s", name, err)
		return nil
	}
	picture, format, err := image.DecodeConfig(bytes.NewReader(content))
	if err != nil || picture.Width == 0 || picture.Height == 0 {
		l.fail(node, "the logo %s is not a PNG, JPEG or GIF picture; save it as PNG", name)
		return nil
	}
	return &result.Logo{Format: format, Width: picture.Width, Height: picture.Height, Content: content}
}
