package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"golang.org/x/term"

	"github.com/goshade/goshade/internal/base/diag"
)

// The exit statuses.
const (
	statusOK      = 0
	statusRefused = 1  // the input or the command line is at fault
	statusFault   = 70 // goshade is
)

// console is a command's standard streams and files.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	style          messageStyle
	absolutePaths  bool            // in messages
	files          *outputFiles    // shared by the jobs of a batch; execute sets it if it is nil
	spool          *spool          // nil, except for a job of a batch
	ctx            context.Context // nil, except in tests of what runs until it is stopped
}

func (c *console) context() context.Context { return cmp.Or(c.ctx, context.Background()) }

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd()))
}

func showsColor(w io.Writer) bool { return os.Getenv("NO_COLOR") == "" && isTerminal(w) }

// errReported ends a command whose messages have been printed already.
var errReported = errors.New("failed")

// fileError is printed as "place: error: reason".
type fileError struct {
	place  string // a path, perhaps with ":line:column"
	reason error
}

func (e *fileError) Error() string { return e.place + ": " + e.reason.Error() }
func (e *fileError) Unwrap() error { return e.reason }

// inFile blames a file, or a place in one, for err. It returns nil for nil.
func inFile(place string, err error) error {
	if err == nil {
		return nil
	}
	return &fileError{displayName(place), err}
}

func displayName(path string) string {
	if path == "-" {
		return "<stdin>"
	}
	return path
}

// crash is a fault of goshade's own: a recovered panic, or an invalid module that it made.
type crash struct{ cause any }

func (e *crash) Error() string { return fmt.Sprint("internal error: ", e.cause) }

// printError writes an error, or each of a set made by errors.Join, to standard error.
func (c *console) printError(err error) {
	var blamed *fileError
	set, isSet := err.(interface{ Unwrap() []error })
	switch {
	case isSet:
		for _, each := range set.Unwrap() {
			c.printError(each)
		}
	case errors.Is(err, errReported):
	case errors.As(err, &blamed):
		c.printFailure(blamed.place, blamed.reason)
	default:
		c.printFailure("goshade", err)
	}
}

func (c *console) printFailure(place string, reason error) {
	if c.style == jsonMessages {
		c.printReports(diag.Report{Location: diag.Location{File: place}, Text: reason.Error()})
	} else {
		fmt.Fprintf(c.stderr, "%s: error: %v\n", place, reason)
	}
}

// finish reports how a command ended and returns its exit status.
func (c *console) finish(err error, argv []string) int {
	if err == nil {
		return statusOK
	}
	c.printError(err)
	if !errors.As(err, new(*crash)) {
		return statusRefused
	}
	fmt.Fprintf(c.stderr, "This is a fault in goshade. Please report it with the input files, the text above and these lines:\n"+
		"  goshade %s, %s, %s/%s\n  %s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, strings.Join(argv, " "))
	return statusFault
}
