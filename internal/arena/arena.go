// Package arena hands out short-lived values and lists from memory that is reused.
package arena

// Arena holds values of one type until Reset. The zero value is ready to use.
//
// A list of unknown length is built on a stack, so that lists can nest: take a Mark, Push
// the items, then Finish.
type Arena[T any] struct {
	chunk []T // the newest; older ones live on only through what was handed out
	stack []T
}

// Reset makes the memory available again. What was handed out must be out of use.
func (a *Arena[T]) Reset() { a.chunk, a.stack = a.chunk[:0], a.stack[:0] }

// List returns a copy of the items.
func (a *Arena[T]) List(items ...T) []T {
	if len(items) > cap(a.chunk)-len(a.chunk) {
		const least, most = 16, 1 << 14
		a.chunk = make([]T, 0, max(len(items), least, min(2*cap(a.chunk), most)))
	}
	start := len(a.chunk)
	a.chunk = append(a.chunk, items...)
	return a.chunk[start:len(a.chunk):len(a.chunk)]
}

// New returns a pointer to a copy of the item.
func (a *Arena[T]) New(item T) *T { return &a.List(item)[0] }

// Mark starts a list.
func (a *Arena[T]) Mark() int { return len(a.stack) }

// Push adds an item to the list that was started last.
func (a *Arena[T]) Push(item T) { a.stack = append(a.stack, item) }

// Finish returns the items pushed since the mark.
func (a *Arena[T]) Finish(mark int) []T {
	list := a.List(a.stack[mark:]...)
	a.stack = a.stack[:mark]
	return list
}

// Reserve makes room for n more items. Unlike slices.Grow it leaves that room untouched,
// so what goes unused costs no page faults.
func Reserve[T any](list []T, n int) []T {
	if cap(list)-len(list) >= n {
		return list
	}
	return append(make([]T, 0, max(len(list)+n, cap(list)+cap(list)/2)), list...)
}
