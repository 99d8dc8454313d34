package arena

import (
	"syscall"
	"unsafe"
)

// prefault asks the kernel for the pages of a large list all at once. That takes half the time
// of a fault on each, and a third if the first touch would be a read.
func prefault[T any](list []T) {
	const least = 64 << 10
	if size := uintptr(len(list)) * unsafe.Sizeof(list[0]); size >= least {
		populate(unsafe.Pointer(&list[0]), size)
	} else {
		clear(list) // so that the first touch is a write
	}
}

func populate(start unsafe.Pointer, size uintptr) {
	const populateWrite = 23 // MADV_POPULATE_WRITE, which changes no contents
	// Go starts a large object on a page. If this fails, as before Linux 5.14, the pages come one by one.
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, uintptr(start), size, populateWrite)
}
