package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"runtime"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/base/fileio"
)

// The exit statuses.
const (
	statusOK      = 0
	statusRefused = 1  // the input or the command line is at fault
	statusFault   = 70 // goshade is
)

// console is a command's standard streams.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	style          messageStyle
	spool          *spool          // nil, except for a job of a batch
	ctx            context.Context // nil, except in tests of what runs until it is stopped
}

func (c *console) context() context.Context { return cmp.Or(c.ctx, context.Background()) }

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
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

// read returns the contents of a file or pipe; "-" is standard input.
func (c *console) read(path string) ([]byte, error) { return c.readInto(nil, path) }

// readInto is read with memory to reuse.
func (c *console) readInto(buffer []byte, path string) (data []byte, err error) {
	if ahead, found := c.spool.input(path); found {
		return append(buffer[:0], ahead...), nil
	}
	if path == "-" {
		data, err = fileio.ReadAll(buffer, c.stdin)
	} else {
		data, err = fileio.Read(buffer, path)
	}
	return data, fileFailure(path, "read", err)
}

// write replaces a file with data, or leaves it as it was; "-" and "" are standard output.
func (c *console) write(path string, data []byte) error {
	if path == "-" || path == "" {
		_, err := c.stdout.Write(data)
		return fileFailure("<stdout>", "write", err)
	}
	if c.spool != nil {
		return c.spool.write(c, path, data)
	}
	return fileFailure(path, "write", fileio.Write(path, data))
}

// writePieces is write for contents that need not be in memory all at once.
func (c *console) writePieces(path string, pieces iter.Seq[[]byte]) error {
	if path != "-" && path != "" {
		return fileFailure(path, "write", fileio.WritePieces(path, pieces))
	}
	for piece := range pieces {
		if err := c.write(path, piece); err != nil {
			return err
		}
	}
	return nil
}

func fileFailure(path, verb string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return inFile(path, fmt.Errorf("cannot %s the file: %w", verb, err))
}
