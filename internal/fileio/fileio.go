// Package fileio reads and replaces whole files with few system calls. In a batch of small
// shaders, the calls that package os adds cost as much as a tenth of the compiling.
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
)

// MaxSize is the most bytes that are read from one file, so that an endless device is an error.
const MaxSize = 1 << 30

var errTooLarge = errors.New("it is larger than 1 GiB")

// firstRead holds most shaders whole.
const firstRead = 32 << 10

// Read returns the contents of a file or pipe, in buffer's memory if they fit.
func Read(buffer []byte, path string) ([]byte, error) {
	f, err := open(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return readAll(buffer, f, func() int { return sizeOf(f) })
}

// ReadAll is Read for a stream.
func ReadAll(buffer []byte, r io.Reader) ([]byte, error) {
	return readAll(buffer, r, func() int { return 0 })
}

// readAll asks for the size only when the buffer proves too small.
func readAll(buffer []byte, r io.Reader, size func() int) ([]byte, error) {
	data := slices.Grow(buffer[:0], firstRead)
	for {
		n, err := r.Read(data[len(data):cap(data)])
		switch data = data[:len(data)+n]; {
		case len(data) > MaxSize:
			return nil, errTooLarge
		case err == io.EOF:
			return data, nil
		case err != nil:
			return nil, err
		case len(data) < cap(data):
			continue
		}
		whole := size()
		if whole > MaxSize {
			return nil, errTooLarge
		}
		data = slices.Grow(data, max(whole-len(data)+1, len(data)))
	}
}

// Write gives a file new contents in one step: if the process fails or is killed, the file is
// as it was. A link is followed, and a pipe or device is written in place.
func Write(path string, data []byte) error {
	return WritePieces(path, func(yield func([]byte) bool) { yield(data) })
}

// WritePieces is Write for contents that need not be in memory all at once.
func WritePieces(path string, data iter.Seq[[]byte]) error {
	mode, err := lstat(path)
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
	return writeTo(path, os.O_CREATE|os.O_TRUNC, 0o666, data)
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
	err := writeTo(temporary, os.O_CREATE|os.O_EXCL, permissions, data)
	if err == nil {
		err = rename(temporary, path)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return err
}

func writeTo(path string, flags int, permissions fs.FileMode, data iter.Seq[[]byte]) error {
	f, err := open(path, os.O_WRONLY|flags, permissions)
	if err != nil {
		return err
	}
	for piece := range data {
		if _, err := f.Write(piece); err != nil {
			f.Close()
			return err
		}
	}
	return f.Close()
}
