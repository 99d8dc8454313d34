package main

import (
	"bytes"
	"syscall"

	"github.com/goshade/goshade/internal/fileio"
)

// adviseHugePages marks an untouched piece of garbage, if the kernel gives huge pages only when asked.
func adviseHugePages(size int) bool {
	policy, _ := fileio.Read(nil, "/sys/kernel/mm/transparent_hugepage/enabled") // without it there are none
	return bytes.Contains(policy, []byte("[madvise]")) && syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) == nil
}
