package arena

import (
	"syscall"
	"unsafe"
)

// prefault asks the kernel for the pages of a large list all at once, and reports whether it did.
// That takes half the time of a fault on each.
func prefault[T any](list []T) bool {
	const least = 64 << 10
	size := uintptr(len(list)) * unsafe.Sizeof(list[0])
	return size >= least && Populate(uintptr(unsafe.Pointer(&list[0])), size)
}

// Populate asks for the pages at a range of addresses. It fails before Linux 5.14, or if the start
// is not that of a page, as a large object's usually is.
func Populate(start, size uintptr) bool {
	const populateWrite = 23 // MADV_POPULATE_WRITE, which changes no contents
	_, _, errno := syscall.RawSyscall(syscall.SYS_MADVISE, start, size, populateWrite)
	return errno == 0
}
