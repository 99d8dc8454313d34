package ir

import "slices"

// Clone returns a copy that shares no memory that either module can change.
func (m *Module) Clone() *Module {
	c := *m
	c.insts, c.kinds = slices.Clone(m.insts), slices.Clone(m.kinds[:len(m.words)])
	c.numbers, c.forward, c.imports = slices.Clone(m.numbers), slices.Clone(m.forward), slices.Clone(m.imports)

	// A module has many short lists, and allocating each would cost more than copying them all.
	idCount, blockCount := m.countLists()
	ids, blocks := make([]ID, idCount), make([]Block, blockCount)
	c.words, c.interned = carve(&ids, m.words), internTable{ids: carve(&ids, m.interned.ids)}
	for s := range c.Sections {
		c.Sections[s] = carve(&ids, m.Sections[s])
	}
	functions := make([]Function, len(m.Functions))
	c.Functions = make([]*Function, len(m.Functions))
	for i, f := range m.Functions {
		twin := &functions[i]
		twin.ID, twin.Params, twin.Blocks, twin.End = f.ID, carve(&ids, f.Params), carve(&blocks, f.Blocks), f.End
		for b := range twin.Blocks {
			twin.Blocks[b].Insts = carve(&ids, f.Blocks[b].Insts)
		}
		c.Functions[i] = twin
	}
	if m.Strays != nil {
		c.Strays = make(map[ID][]ID, len(m.Strays))
		for key, strays := range m.Strays {
			c.Strays[key] = slices.Clone(strays)
		}
	}
	return &c
}

// countLists returns the room that Clone needs for what it carves.
func (m *Module) countLists() (ids, blocks int) {
	ids = len(m.words) + len(m.interned.ids)
	for s := range m.Sections {
		ids += len(m.Sections[s])
	}
	for _, f := range m.Functions {
		ids, blocks = ids+len(f.Params), blocks+len(f.Blocks)
		for b := range f.Blocks {
			ids += len(f.Blocks[b].Insts)
		}
	}
	return ids, blocks
}

// carve copies a list to the start of room, and moves room past it. Appending to the copy moves it elsewhere.
func carve[T any](room *[]T, list []T) []T {
	if len(list) == 0 {
		return nil
	}
	twin := (*room)[:len(list):len(list)]
	*room = (*room)[copy(twin, list):]
	return twin
}
