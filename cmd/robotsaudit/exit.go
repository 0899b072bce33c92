package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/robotsaudit/robotsaudit/audit"
	"github.com/robotsaudit/robotsaudit/audit/config"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/report/terminal"
)

// exitCode is also an error, for a command whose output has already said what is wrong.
type exitCode int

const (
	exitOK        exitCode = 0
	exitFailed    exitCode = 1 // something failed
	exitToolError exitCode = 2 // the tool could not do its job
	exitUnknown   exitCode = 3 // nothing failed, but something could not be checked
)

func (c exitCode) Error() string { return fmt.Sprint("exit code ", int(c)) }

// exitFor returns the error that ends a command with the verdict's exit code.
func exitFor(verdict result.Status) error {
	switch verdict {
	case result.Fail:
		return exitFailed
	case result.Unknown:
		return exitUnknown
	default:
		return nil
	}
}

// reportError prints what a command returned, and gives its exit code.
func reportError(stderr io.Writer, err error) exitCode {
	if err == nil {
		return exitOK
	}
	if code, isCode := errors.AsType[exitCode](err); isCode {
		return code
	}
	terminal.Notef(stderr, "%s", strings.TrimSpace(errorMessage(err)))
	if _, isUnread := errors.AsType[*audit.UnreadError](err); isUnread {
		return exitUnknown
	}
	return exitToolError
}

func errorMessage(err error) string {
	// Editors look for file:line:column at the start of a line.
	if problems, ok := errors.AsType[config.Problems](err); ok && problems[0].File != "" {
		return err.Error()
	}
	if errors.Is(err, context.Canceled) {
		return "robotsaudit: interrupted; the reports and the history are as they were"
	}
	return "robotsaudit: " + err.Error()
}
