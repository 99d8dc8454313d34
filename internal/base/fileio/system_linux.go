package fileio

import (
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The calls here are made without telling Go's scheduler. That is safe because none can wait
// for another process, and it keeps the scheduler's monitor thread asleep: woken by each call
// that it finds in progress, the monitor took 6% of a batch on a busy core.

// descriptor is an open regular file.
type descriptor uintptr

const workingFolder = unix.AT_FDCWD & (1<<32 - 1)

func failure(errno syscall.Errno) error {
	if errno == 0 {
		return nil
	}
	return errno
}

// pathRoom holds most paths in the form that the kernel takes, so that they cost no allocation.
type pathRoom [128]byte

// hold returns nil, which fails in any call, for a path with a zero byte.
func (room *pathRoom) hold(path string) unsafe.Pointer {
	if strings.IndexByte(path, 0) >= 0 {
		return nil
	}
	return unsafe.Pointer(&append(append(room[:0], path...), 0)[0])
}

func openRegular(path string, flags int, permissions fs.FileMode) (descriptor, error) {
	for name := new(pathRoom).hold(path); name != nil; {
		fd, _, errno := syscall.RawSyscall6(unix.SYS_OPENAT, workingFolder, uintptr(name),
			uintptr(flags|unix.O_CLOEXEC|unix.O_LARGEFILE), uintptr(permissions), 0, 0)
		if errno != syscall.EINTR {
			return descriptor(fd), failure(errno)
		}
	}
	return 0, syscall.EINVAL
}

func (d descriptor) transfer(call uintptr, data []byte) (int, error) {
	for {
		n, _, errno := syscall.RawSyscall(call, uintptr(d), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)))
		if errno != syscall.EINTR {
			return max(int(n), 0), failure(errno)
		}
	}
}

func (d descriptor) Read(buffer []byte) (int, error) {
	n, err := d.transfer(unix.SYS_READ, buffer)
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return n, err
}

func (d descriptor) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		var n int
		n, err = d.transfer(unix.SYS_WRITE, data[written:])
		written += n
	}
	return written, err
}

func (d descriptor) Close() error {
	_, _, errno := syscall.RawSyscall(unix.SYS_CLOSE, uintptr(d), 0, 0)
	return failure(errno)
}

// status describes a file, or a link itself.
func status(path string) (fs.FileMode, int64, error) {
	var found unix.Statx_t
	_, _, errno := syscall.RawSyscall6(unix.SYS_STATX, workingFolder, uintptr(new(pathRoom).hold(path)), unix.AT_SYMLINK_NOFOLLOW,
		unix.STATX_TYPE|unix.STATX_MODE|unix.STATX_SIZE, uintptr(unsafe.Pointer(&found)), 0)
	if errno == 0 && found.Mode&unix.S_IFMT == unix.S_IFREG || errno == syscall.ENOENT {
		return fs.FileMode(found.Mode).Perm(), int64(found.Size), failure(errno)
	}
	return portableStatus(path)
}

func rename(from, to string) error {
	old, next := new(pathRoom).hold(from), new(pathRoom).hold(to)
	if _, _, errno := syscall.RawSyscall6(unix.SYS_RENAMEAT2, workingFolder, uintptr(old), workingFolder, uintptr(next), 0, 0); errno == 0 {
		return nil
	}
	return os.Rename(from, to)
}
