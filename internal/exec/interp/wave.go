package interp

import (
	"math/bits"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/simd"
	"github.com/goshade/goshade/internal/spv/ir"
)

const maxLanes = 64

// lanes is a set of the invocations in a wave.
type lanes uint64

func firstLanes(n int) lanes      { return 1<<n - 1 }
func (m lanes) first() int        { return bits.TrailingZeros64(uint64(m)) }
func (m lanes) has(lane int) bool { return m>>lane&1 != 0 }

func (m lanes) all(yield func(int) bool) {
	for ; m != 0 && yield(m.first()); m &= m - 1 {
	}
}

// wave is up to 64 invocations of one group that run in step.
type wave struct {
	*worker
	file []uint64 // the rows
	base int      // the index of lane zero within the group

	launched, helpers lanes
	mask              lanes // the active ones
	low, high         int   // they lie in this range

	waiting   []lanes  // by block
	pending   []uint64 // a bit for each block that has lanes waiting
	next      int      // no block before this one has
	barrier   *step    // where it has stopped, if it has
	request   request  // the image lookup in progress, kept here so that it is not allocated
	recording recording
	planned   *job.Image
	planes    []plane // its levels

	// The checks' state: by row, the undefined lanes and what to blame for them.
	undefined []lanes
	blame     []ir.ID
	met       [maxLanes]uint32 // the clock at each lane's last subgroup barrier
}

func newWave(owner *worker) *wave {
	w := &wave{
		worker: owner, file: make([]uint64, owner.rows*owner.width),
		waiting: make([]lanes, len(owner.blocks)), pending: make([]uint64, len(owner.blocks)/64+1),
		undefined: make([]lanes, owner.rows), blame: make([]ir.ID, owner.rows),
	}
	for r, info := range w.fixed {
		switch info.kind {
		case constant:
			row := w.row(reg(r))
			for lane := range row {
				row[lane] = info.bits
			}
		case unwritten:
			w.undefined[r], w.blame[r] = firstLanes(maxLanes), ir.ID(info.bits)
		}
	}
	return w
}

func (w *wave) launch(base int) {
	w.base, w.barrier, w.next = base, nil, 0
	w.launched, w.helpers = w.places.lanes(w.group, base)
	clear(w.met[:])
	clear(w.waiting)
	clear(w.pending)
	w.send(&label{}, w.launched)
}

func (w *wave) row(r reg) []uint64 { return w.file[int(r)*w.width:][:w.width] }

func (w *wave) at(r reg, lane int) *uint64 { return &w.file[int(r)*w.width+lane] }

// real returns the active lanes that are not helpers: those whose actions count.
func (w *wave) real() lanes { return w.mask &^ w.helpers }

// where returns the active lanes in which a Boolean is true.
func (w *wave) where(r reg) lanes {
	if w.vectors {
		return lanes(simd.Where(w.row(r))) & w.mask
	}
	var set uint64
	row := w.row(r)[w.low:w.high]
	for i := len(row) - 1; i >= 0; i-- {
		set = set<<1 | row[i]&1
	}
	return lanes(set<<w.low) & w.mask
}

func (w *wave) send(to *label, m lanes) {
	if m != 0 {
		w.waiting[to.block] |= m
		w.pending[to.block/64] |= 1 << (to.block % 64)
		w.next = min(w.next, to.block)
	}
}

// take activates the lanes that wait at the first block that has any.
func (w *wave) take() (found bool) {
	for word := w.next / 64; word < len(w.pending); word++ {
		if set := w.pending[word]; set != 0 {
			w.next, w.pending[word] = word*64+bits.TrailingZeros64(set), set&(set-1)
			w.mask, w.waiting[w.next] = w.waiting[w.next], 0
			w.low, w.high = w.mask.first(), bits.Len64(uint64(w.mask))
			return true
		}
	}
	return false
}

// resume runs until every lane has ended, or some reach a barrier.
func (w *wave) resume() {
	for w.barrier = nil; w.barrier == nil && w.take(); {
		if w.group >= w.limit.Load() {
			panic(abandoned{})
		}
		w.execute(w.blocks[w.next])
	}
}

func (w *wave) execute(block []step) {
	file, n := w.file[w.low:], w.high-w.low
	for i := 0; i < len(block); i++ {
		s := &block[i]
		if s.run != nil {
			if done := w.runVectors(s.run); done > 0 {
				i += done - 1
				continue
			}
		}
		if !w.Unchecked {
			w.spread(s)
		}
		switch s.kind {
		case arithmetic:
			s.loop(file[s.d:s.d+n], file[s.a:s.a+n], file[s.b:s.b+n], file[s.c:s.c+n])
		case read, assign:
			to, from := w.row(s.out[0]), w.row(s.in[0])
			if s.kind == read || w.mask>>w.low == firstLanes(n) {
				copy(to[w.low:w.high], from[w.low:w.high])
				continue
			}
			for lane := range w.mask.all {
				to[lane] = from[lane]
			}
		default:
			s.call(w, s)
		}
	}
}
