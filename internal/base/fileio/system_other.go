//go:build !linux

package fileio

import (
	"io/fs"
	"os"
)

func openRegular(path string, flags int, permissions fs.FileMode) (*os.File, error) {
	return os.OpenFile(path, flags, permissions)
}

func status(path string) (fs.FileMode, int64, error) { return portableStatus(path) }

func rename(from, to string) error { return os.Rename(from, to) }
