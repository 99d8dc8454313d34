package ir

import "github.com/goshade/goshade/internal/base/arena"

// Zeroed returns a side table of n zero values, in table's memory if that is large enough.
func Zeroed[T any](table []T, n int) []T {
	if n > cap(table) {
		return arena.Dense[T](n, max(n+n/16, arena.NextCapacity(table)))
	}
	return Sparse(table, n)
}

// Sparse is Zeroed for a table of which little will be used. The rest costs no page faults.
func Sparse[T any](table []T, n int) []T {
	if n > cap(table) {
		return arena.Sparse[T](n, max(n, arena.NextCapacity(table)))
	}
	table = table[:n]
	clear(table)
	return table
}

// resized returns a list of n items, which may hold anything.
func resized(list []int32, n int) []int32 {
	if n > cap(list) {
		return Zeroed(list, n)
	}
	return list[:n]
}

// Table is a side table for a module that is still growing. An ID that was never set
// has the zero value.
type Table[T any] struct{ entries []T }

// Reset forgets every entry, and makes room for the IDs that m has now.
func (t *Table[T]) Reset(m *Module) { t.entries = Zeroed(t.entries, m.Len()) }

// ResetSparse is Reset for a table of which little will be used.
func (t *Table[T]) ResetSparse(m *Module) { t.entries = Sparse(t.entries, m.Len()+m.Len()/8) }

// Get returns the entry for id.
func (t *Table[T]) Get(id ID) (entry T) {
	if int(id) < len(t.entries) {
		entry = t.entries[id]
	}
	return entry
}

// Set changes the entry for id.
func (t *Table[T]) Set(id ID, entry T) {
	if int(id) >= len(t.entries) {
		t.grow(id)
	}
	t.entries[id] = entry
}

func (t *Table[T]) grow(id ID) {
	t.entries = append(t.entries, make([]T, int(id)+64-len(t.entries))...)
}
