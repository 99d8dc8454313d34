// Package arena hands out short-lived values and lists from memory that is reused.
package arena

// Arena holds values of one type until Reset. The zero value is ready to use.
//
// A list of unknown length is built in place with Extend or, to take no more room than it
// needs, on a stack: take a Mark, Push the items, then Finish. Lists can nest either way.
type Arena[T any] struct {
	chunk []T // the newest; older ones live on only through what was handed out
	stack []T
}

// Reset makes the memory available again. What was handed out must be out of use.
func (a *Arena[T]) Reset() { a.chunk, a.stack = a.chunk[:0], a.stack[:0] }

// Make returns a list of n items. They may hold what they did before Reset, so set each.
func (a *Arena[T]) Make(n int) []T {
	start := len(a.chunk)
	if n > cap(a.chunk)-start {
		const least, most = 16, 1 << 14
		a.chunk, start = Sparse[T](0, max(n, least, min(2*cap(a.chunk), most))), 0
	}
	a.chunk = a.chunk[:start+n]
	return a.chunk[start : start+n : start+n]
}

// List returns a copy of the items.
func (a *Arena[T]) List(items ...T) []T {
	list := a.Make(len(items))
	for i := range list { // there are so few that a call to copy them would cost more
		list[i] = items[i]
	}
	return list
}

// Extend adds an item to a list, which starts as nil, and returns it to be set, as with Make.
func (a *Arena[T]) Extend(list *[]T) *T {
	n := len(*list)
	if n == cap(*list) {
		const least = 2
		longer := a.Make(max(2*n, least))
		for i := range n {
			longer[i] = (*list)[i]
		}
		*list = longer
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

// New returns a pointer to a zero item.
func (a *Arena[T]) New() *T {
	item := &a.Make(1)[0]
	var zero T
	*item = zero
	return item
}

// Keep returns a pointer to a copy of the item.
func (a *Arena[T]) Keep(item T) *T {
	kept := &a.Make(1)[0]
	*kept = item
	return kept
}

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
