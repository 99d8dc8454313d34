//go:build !amd64 || purego

package simd

// Available reports whether the processor can run steps.
func Available() bool { return false }

// Run does no steps on this processor.
func Run([]Step, []uint64, uint64) (done int) { return 0 }

// Where is never called on this processor.
func Where([]uint64) (set uint64) { panic("simd: not available") }
