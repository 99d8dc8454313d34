package ir

// Table is a side table for a module that is still growing. An ID that was never set
// has the zero value.
type Table[T any] struct{ entries []T }

// Reset forgets every entry, and makes room for the IDs that m has now.
func (t *Table[T]) Reset(m *Module) { t.entries = Zeroed(t.entries, m.Len()) }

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
