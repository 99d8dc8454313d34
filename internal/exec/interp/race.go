package interp

import (
	"fmt"

	"github.com/goshade/goshade/internal/spv/ir"
)

// Two accesses race if they come from different invocations, one writes, one is not atomic,
// and nothing orders them. A barrier orders those of a workgroup or a subgroup. An access
// also counts as ordered once its group has run a memory barrier and then an atomic
// instruction, if the other's group has run an atomic instruction too. That accepts every
// correct lock or hand-over, at the price of accepting a few that pair the wrong atomics.

// clocks tell when things last happened in the current group. The zero time is its start.
type clocks struct {
	now       uint32
	passed    uint32 // a workgroup barrier
	fenced    uint32 // a memory barrier
	published uint32 // the memory barrier before an atomic instruction
	acquires  bool   // the group has run an atomic instruction
}

func (c *clocks) tick() uint32 {
	c.now++
	return c.now
}

func (w *wave) meetSubgroups() {
	now := w.tick()
	for lane := range w.mask.all {
		w.met[lane] = now
	}
}

// synchronize begins an atomic instruction on a region, which is nil if out of bounds.
func (w *wave) synchronize(r *region) {
	w.acquires, w.published = true, w.fenced
	if r != nil && !r.shared {
		if w.lock(); w.published != 0 {
			w.released[w.group] = w.published
		}
	}
}

type accessKind uint8

const (
	writes accessKind = iota
	reads
	updates  // atomically
	observes // reads atomically
	accessKinds
)

var (
	verbs     = [accessKinds]string{"write", "read", "atomic write", "atomic read"}
	conflicts = [accessKinds][]accessKind{
		writes:   {writes, reads, updates, observes},
		reads:    {writes, updates},
		updates:  {writes, reads},
		observes: {writes},
	}
)

type access struct {
	invocation uint32 // counted through all groups
	time       uint32
	inst       ir.ID // zero for no access
}

// history remembers, for each granule of a region and each kind of access, the latest and
// one earlier that is not ordered before it. Pages are made when they are first needed.
type history struct {
	granule int // in bytes; a texel, for an image
	pages   [][accessKinds]*[pageSize][2]access
}

const pageSize = 256

func newHistory(bytes, granule int) *history {
	return &history{granule, make([][accessKinds]*[pageSize][2]access, bytes/granule/pageSize+1)}
}

// record checks an access against those before it, and remembers it.
func (w *wave) record(r *region, offset, size int, kind accessKind, from site, lane int) {
	if !r.shared {
		w.lock()
	}
	now := access{uint32(w.group)*uint32(w.places.size) + uint32(w.base+lane), w.now, from.inst}
	for g := offset / r.history.granule; g*r.history.granule < offset+size; g++ {
		pages, at := &r.history.pages[g/pageSize], g%pageSize
		for _, other := range conflicts[kind] {
			if pages[other] == nil {
				continue
			}
			for _, before := range &pages[other][at] {
				if !w.ordered(r, before, now, lane) {
					group, index := w.split(before)
					w.fault(from, lane, Race, fmt.Sprintf("this %s of %s at %s races with the %s by %s %s",
						verbs[kind], r.name, r.place(offset), verbs[other], w.places.name(group, index), where(w.Shader, before.inst)))
				}
			}
		}
		if pages[kind] == nil {
			pages[kind] = new([pageSize][2]access)
		}
		kept := &pages[kind][at]
		// A barrier will order an access of this group, so one from another is worth more.
		if group, _ := w.split(kept[0]); !w.ordered(r, kept[0], now, lane) && (group != w.group || w.ordered(r, kept[1], now, lane)) {
			kept[1] = kept[0]
		}
		kept[0] = now
	}
}

func (w *wave) split(a access) (group int64, index int) {
	size := uint32(w.places.size)
	return int64(a.invocation / size), int(a.invocation % size)
}

func (w *wave) ordered(r *region, before, now access, lane int) bool {
	if before.inst == 0 || before.invocation == now.invocation {
		return true
	}
	group, index := w.split(before)
	switch {
	case group != w.group:
		return r.shared || w.acquires && before.time < w.released[group]
	case before.time < max(w.passed, w.published):
		return true
	}
	return index/w.subgroupSize == (w.base+lane)/w.subgroupSize && before.time < min(w.met[lane], w.met[index%maxLanes])
}
