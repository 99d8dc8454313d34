package arena

import (
	"os"
	"syscall"
	"unsafe"
)

// prefault asks the kernel for the pages of a large list all at once, and reports whether it did.
// That takes half the time of a fault on each. Linux refuses before 5.14.
func prefault[T any](list []T) bool {
	const least = 64 << 10
	const populateWrite = 23 // MADV_POPULATE_WRITE, which changes no contents
	size := uintptr(len(list)) * unsafe.Sizeof(list[0])
	if size < least {
		return false
	}
	start := unsafe.Pointer(&list[0])
	beforePage := -uintptr(start) % uintptr(os.Getpagesize())
	if beforePage >= size {
		return false
	}
	// A raw call, since this is work and not a wait: the scheduler would wake other threads for nothing.
	_, _, errno := syscall.RawSyscall(syscall.SYS_MADVISE, uintptr(start)+beforePage, size-beforePage, populateWrite)
	return errno == 0
}
