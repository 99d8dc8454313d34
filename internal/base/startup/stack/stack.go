// Package stack enlarges the main goroutine's stack when it is imported, in one step and while
// the stack is shallow. Each later growth would copy every frame, and fault in the tables that
// describe them.
//
// It imports nothing, so that Go initializes it before the standard packages that would outgrow the stack.
package stack

func init() { grow(0) }

//go:noinline
func grow(index int) byte {
	if index == 0 {
		return 0
	}
	var room [48 << 10]byte
	room[index] = 1
	return room[index/2]
}
