// Package fileio reads and replaces whole files.
package fileio

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
)

// MaxSize is the most bytes that are read from one file, so that an endless device is an error.
const MaxSize = 1 << 30

var (
	// ErrFolder is the error for reading a folder.
	ErrFolder   = errors.New("it is a folder")
	errTooLarge = errors.New("it is larger than 1 GiB")
)

// Cause returns an error without the operation and the path that package os puts before it.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}

// Read returns the contents of a file or pipe, in buffer's memory if they fit.
func Read(buffer []byte, path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	return ReadKnown(buffer, path, info)
}

// ReadKnown is Read for a caller that has just had the file's information from os.Stat.
func ReadKnown(buffer []byte, path string, info fs.FileInfo) ([]byte, error) {
	size, flags := unknownSize, os.O_RDONLY
	switch {
	case info.IsDir():
		return nil, ErrFolder
	case info.Size() > MaxSize:
		return nil, errTooLarge
	case info.Mode().IsRegular() && info.Size() > 0: // files that the system makes up claim to be empty
		size, flags = int(info.Size()), flags|regularFile
	}
	f, err := os.OpenFile(path, flags, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return readAll(buffer, f, size)
}

// ReadAll is Read for a stream.
func ReadAll(buffer []byte, r io.Reader) ([]byte, error) { return readAll(buffer, r, unknownSize) }

const (
	unknownSize = -1
	leastGrowth = 32 << 10
)

// readAll does not ask for the end of the file if it gets just the expected size, with room to spare.
func readAll(buffer []byte, r io.Reader, expected int) ([]byte, error) {
	data := arena.Grow(buffer[:0], expected+1)
	for {
		if len(data) == cap(data) {
			data = slices.Grow(data, max(min(len(data), MaxSize+1-len(data)), leastGrowth))
		}
		n, err := r.Read(data[len(data):cap(data)])
		switch data = data[:len(data)+n]; {
		case len(data) > MaxSize:
			return nil, errTooLarge
		case err == io.EOF || len(data) == expected:
			return data, nil
		case err != nil:
			return nil, err
		}
	}
}
