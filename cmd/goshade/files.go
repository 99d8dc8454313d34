package main

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"

	"github.com/goshade/goshade/internal/base/fileio"
	"github.com/goshade/goshade/internal/driver"
)

// read returns the contents of a file or pipe, which no output may then replace; "-" is standard input.
func (c *console) read(path string) (data []byte, err error) {
	if path != "-" {
		c.files.Protect(path)
		data, err = fileio.Read(nil, path)
		return data, fileFailure(path, "read", err)
	}
	if file, ok := c.stdin.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			c.files.ProtectKnown(displayName(path), info)
		}
	}
	data, err = fileio.ReadAll(nil, c.stdin)
	return data, fileFailure(path, "read", err)
}

func isStandardOutput(path string) bool {
	return path == "-" || path == "" || path == "/dev/stdout" || path == "/dev/fd/1"
}

// sameOutput reports whether two paths name one file, which need not exist yet.
func sameOutput(a, b string) bool {
	same := driver.Disk{}.Same
	return filepath.Clean(a) == filepath.Clean(b) || same(a, b) || filepath.Base(a) == filepath.Base(b) && same(filepath.Dir(a), filepath.Dir(b))
}

// write replaces a file with data, or leaves it as it was; "-" and "" are standard output.
func (c *console) write(path string, data []byte) error {
	switch {
	case isStandardOutput(path):
		_, err := c.stdout.Write(data)
		return fileFailure("<stdout>", "write", err)
	case c.spool != nil:
		return c.spool.write(c, path, data)
	}
	return c.writePieces(path, func(yield func([]byte) bool) { yield(data) })
}

// writePieces is write for contents that need not be in memory all at once. It bypasses the spool.
func (c *console) writePieces(path string, pieces iter.Seq[[]byte]) error {
	if !isStandardOutput(path) {
		c.files.guardAgainstInterrupts()
		return fileFailure(path, "write", c.files.WritePieces(path, pieces))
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
	return inFile(path, fmt.Errorf("cannot %s the file: %w", verb, fileio.Cause(err)))
}
