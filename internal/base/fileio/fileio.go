// Package fileio reads and replaces whole files with few system calls. In a batch of small
// shaders, reading and writing take a quarter of the time.
package fileio

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/base/arena"
)

// MaxSize is the most bytes that are read from one file, so that an endless device is an error.
const MaxSize = 1 << 30

var errTooLarge = errors.New("it is larger than 1 GiB")

// Read returns the contents of a file or pipe, in buffer's memory if they fit.
func Read(buffer []byte, path string) ([]byte, error) {
	mode, size, err := status(path)
	switch {
	case err != nil:
		return nil, err
	case !mode.IsRegular() || size == 0: // files that the system makes up claim to be empty
		return readUnsized(buffer, path)
	case size > MaxSize:
		return nil, errTooLarge
	}
	f, err := openRegular(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return readAll(buffer, f, int(size))
}

func readUnsized(buffer []byte, path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return ReadAll(buffer, f)
}

// ReadIfFits reads a regular file into buffer's memory, or reports that it cannot.
func ReadIfFits(buffer []byte, path string) (data []byte, ok bool) {
	mode, size, err := status(path)
	if err != nil || !mode.IsRegular() || size == 0 || size >= int64(cap(buffer)) {
		return nil, false
	}
	f, err := openRegular(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, false
	}
	defer f.Close()
	n, err := f.Read(buffer[:size+1])
	return buffer[:n], err == nil && int64(n) == size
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

func portableStatus(path string) (fs.FileMode, int64, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return 0, 0, err
	}
	return info.Mode(), info.Size(), nil
}

// Write gives a file new contents in one step: if the process fails or is killed, the file is
// as it was. A link is followed, and a pipe or device is written in place.
func Write(path string, data []byte) error {
	return WritePieces(path, func(yield func([]byte) bool) { yield(data) })
}

// WritePieces is Write for contents that need not be in memory all at once.
func WritePieces(path string, data iter.Seq[[]byte]) error {
	mode, _, err := status(path)
	switch {
	case err != nil:
		return replace(path, data, 0o666)
	case mode.IsRegular():
		return replace(path, data, mode.Perm())
	case mode&fs.ModeSymlink != 0 && !namesStream(path):
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return WritePieces(resolved, data)
		}
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return err
	}
	return writeAndClose(f, data)
}

// namesStream reports whether a link such as /dev/stdout stands for a file that is already
// open. Whoever holds it would not see a replacement.
func namesStream(path string) bool {
	folder := filepath.Dir(path)
	return folder == "/dev" || filepath.Base(folder) == "fd"
}

func replace(path string, data iter.Seq[[]byte], permissions fs.FileMode) error {
	folder, _ := filepath.Split(path)
	temporary := folder + ".goshade-" + strconv.FormatUint(rand.Uint64(), 36)
	f, err := openRegular(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return err
	}
	if err = writeAndClose(f, data); err == nil {
		err = rename(temporary, path)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return err
}

func writeAndClose(f io.WriteCloser, data iter.Seq[[]byte]) error {
	for piece := range data {
		if _, err := f.Write(piece); err != nil {
			f.Close()
			return err
		}
	}
	return f.Close()
}
