//go:build !unix

package fileio

import (
	"io/fs"
	"os"
)

func open(path string, flags int, permissions fs.FileMode) (*os.File, error) {
	return os.OpenFile(path, flags, permissions)
}

func sizeOf(f *os.File) int {
	info, err := f.Stat()
	if err != nil {
		return 0
	}
	return int(min(info.Size(), MaxSize+1))
}

func lstat(path string) (fs.FileMode, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return 0, err
	}
	return info.Mode(), nil
}

func rename(from, to string) error { return os.Rename(from, to) }
