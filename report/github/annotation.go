package github

import (
	"fmt"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit/words"
)

// level is the name of a workflow command that makes an annotation.
type level string

const (
	levelError   level = "error"
	levelWarning level = "warning"
	levelNotice  level = "notice"
)

type annotation struct {
	level          level
	file           string // empty for the run as a whole
	line           int    // 0 for the file as a whole
	title, message string
}

// These escapes are the ones that the runner undoes. With them a command is always one line.
var (
	messageEscaper  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// String returns the workflow command.
func (a annotation) String() string {
	var properties []string
	if a.file != "" {
		properties = append(properties, "file="+propertyEscaper.Replace(a.file))
	}
	if a.line > 0 {
		properties = append(properties, fmt.Sprint("line=", a.line))
	}
	properties = append(properties, "title="+propertyEscaper.Replace(words.ForLog(a.title)))
	message := messageEscaper.Replace(words.ForLog(a.message))
	return fmt.Sprintf("::%s %s::%s", a.level, strings.Join(properties, ","), message)
}
