//go:build unix

package fileio

import "syscall"

// regularFile is a flag for opening a file that is known to be regular. It means nothing for
// such a file, and spares package os the four system calls that would set it and take it back.
const regularFile = syscall.O_NONBLOCK
