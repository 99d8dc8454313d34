//go:build unix

package fileio

import (
	"io"
	"io/fs"
	"syscall"
)

// descriptor is an open file that, unlike os.File, is not registered with the poller.
type descriptor int

// uninterrupted repeats a call that a signal cut short.
func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); err != syscall.EINTR { //nolint:errorlint // package syscall wraps nothing
			return n, err
		}
	}
}

func open(path string, flags int, permissions fs.FileMode) (descriptor, error) {
	fd, err := uninterrupted(func() (int, error) { return syscall.Open(path, flags|syscall.O_CLOEXEC, uint32(permissions)) })
	return descriptor(fd), err
}

func (d descriptor) Read(buffer []byte) (int, error) {
	n, err := uninterrupted(func() (int, error) { return syscall.Read(int(d), buffer) })
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return max(n, 0), err
}

func (d descriptor) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		var n int
		n, err = uninterrupted(func() (int, error) { return syscall.Write(int(d), data[written:]) })
		written += max(n, 0)
	}
	return written, err
}

func (d descriptor) Close() error { return syscall.Close(int(d)) }

func sizeOf(d descriptor) int {
	var status syscall.Stat_t
	if syscall.Fstat(int(d), &status) != nil {
		return 0
	}
	return int(min(status.Size, MaxSize+1))
}

// lstat tells only regular files, links and the rest apart.
func lstat(path string) (fs.FileMode, error) {
	var status syscall.Stat_t
	err := syscall.Lstat(path, &status)
	switch status.Mode & syscall.S_IFMT {
	case syscall.S_IFREG:
		return fs.FileMode(status.Mode).Perm(), err
	case syscall.S_IFLNK:
		return fs.ModeSymlink, err
	}
	return fs.ModeIrregular, err
}

func rename(from, to string) error { return syscall.Rename(from, to) }
