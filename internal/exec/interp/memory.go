package interp

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// An address is the index of a region, shifted by regionShift, plus an offset. Region zero
// is empty. Then come the job's buffers, its images, and the variables in shared memory.
const regionShift = 40

// region is a buffer, the texels of an image, or a variable in shared memory.
type region struct {
	name    string
	data    []byte
	image   *job.Image // whose texels these are, if any
	history *history   // for the race check; nil if nothing writes here

	shared    bool
	unwritten ir.ID   // what to blame for shared memory at the start of a group, or zero
	blame     []ir.ID // for each granule of shared memory, zero if it is defined
}

// place names an offset for a message.
func (r *region) place(offset int) string {
	if r.image == nil {
		return fmt.Sprint("byte ", offset)
	}
	at := r.image.Coordinates(offset / r.image.Format.Bytes())
	return fmt.Sprintf("texel (%d, %d, %d)", at[0], at[1], at[2])
}

func regionAddress(index int) uint64 { return uint64(index) << regionShift }

func imageRegion(j *job.Job, image int) int { return 1 + len(j.Buffers) + image }

// locate returns the region that an address is in, and its bytes from there on.
func locate(regions []region, address uint64) (*region, []byte) {
	index, offset := address>>regionShift, address&(1<<regionShift-1)
	if index >= uint64(len(regions)) {
		index = 0
	}
	r := &regions[index]
	return r, r.data[min(offset, uint64(len(r.data))):]
}

func (c *compiler) declareMemory() {
	c.regions, c.granule = []region{{name: "any buffer"}}, 4
	for _, buffer := range c.Buffers {
		buffer.Address = regionAddress(len(c.regions))
		c.regions = append(c.regions, region{name: buffer.Name, data: buffer.Data})
	}
	c.Relocate()
	for _, image := range c.Images {
		c.regions = append(c.regions, region{name: image.Name, data: image.Data, image: image})
	}
	for _, id := range c.m.Sections[ir.Globals] {
		if ir.IsType(c.m.Op(id)) && c.Type(id).Kind == analysis.Number {
			c.granule = min(c.granule, c.Type(id).Size)
		}
	}
}

const maxSharedBytes = 1 << 26

func (c *compiler) declareShared(v *job.Variable) *pointer {
	if v.Type.Size > maxSharedBytes {
		c.refuse("%s needs more than the interpreter's %d MiB of shared memory", v.Name, maxSharedBytes>>20)
	}
	index := len(c.regions)
	if c.Index.Has(v.Type.ID, grammar.DecorationBlock) { // all such blocks are views of the same memory
		if first := slices.IndexFunc(c.regions, func(r region) bool { return r.shared }); first >= 0 {
			index = first
		}
	}
	if index == len(c.regions) {
		c.regions = append(c.regions, region{name: v.Name, shared: true, unwritten: v.ID})
	}
	r := &c.regions[index]
	r.data = make([]byte, max(len(r.data), v.Type.Size))
	if c.m.Arg(v.ID, 1) != 0 { // the only initializer allowed is zero
		r.unwritten = 0
	}
	return &pointer{typ: v.Type, base: c.Constant(regionAddress(index)), name: v.Name, title: v.Name, variable: v}
}

func (w *worker) allocateMemory() {
	w.memory = slices.Clone(w.regions)
	for i := range w.memory {
		if r := &w.memory[i]; r.shared {
			r.data = make([]byte, len(r.data))
			if !w.Unchecked {
				r.history, r.blame = newHistory(len(r.data), w.granule), make([]ir.ID, len(r.data)/w.granule+1)
			}
		}
	}
}

func (w *worker) resetSharedMemory() {
	for i := len(w.memory) - 1; w.memory[i].shared; i-- {
		r := &w.memory[i]
		clear(r.data)
		for g := range r.blame {
			r.blame[g] = r.unwritten
		}
	}
}

// watch turns the race check on for the buffers that a write through p may reach.
func (c *compiler) watch(p *pointer) {
	reach := job.Range{Count: len(c.Buffers)}
	if v := p.variable; v != nil {
		if v.Binding == nil || !v.Binding.Kind.IsBuffer() {
			return
		}
		reach = c.Bound[v.Binding.Index]
	}
	if !c.checked || c.watched[reach] {
		return
	}
	c.watched[reach] = true
	for i := reach.First; i < reach.First+reach.Count; i++ {
		if r := &c.regions[1+i]; r.history == nil && c.Buffers[i].Writable {
			r.history = newHistory(len(r.data), c.granule)
		}
	}
}

// watchImages turns the race check on for the storage images that a handle may name.
func (c *compiler) watchImages(handle reg) {
	watch := func(image int) {
		if r := &c.regions[imageRegion(c.Job, image)]; r.history == nil && r.data != nil {
			r.history = newHistory(len(r.data), r.image.Format.Bytes())
		}
	}
	switch named, known := c.known(handle); {
	case !c.checked || c.watchesAllImages:
	case known && named < uint64(len(c.Images)):
		watch(int(named))
	default:
		c.watchesAllImages = true
		for _, binding := range c.Bindings {
			for i, bound := 0, c.Bound[binding.Index]; i < bound.Count && !binding.Kind.IsBuffer() && binding.Written(); i++ {
				watch(bound.First + i)
			}
		}
	}
}

// field is one number of a value in memory.
type field struct{ offset, size int }

// transfer is a load, a store or an atomic instruction.
type transfer struct {
	kind   accessKind
	offset uint64
	size   int
	fields []field
}

func newTransfer(p *pointer, kind accessKind) *transfer {
	t := &transfer{kind: kind, offset: uint64(p.offset), size: p.typ.Size}
	for offset, scalar := range p.typ.Leaves() {
		t.fields = append(t.fields, field{offset, analysis.Bytes(scalar)})
	}
	return t
}

// reach returns the bytes that a lane's pointer leads to, or nil if they are out of bounds.
// A checked run may take the mutex.
func (t *transfer) reach(w *wave, s *step, lane int) (*region, []byte) {
	address := *w.at(s.in[0], lane) + t.offset
	r, data := locate(w.memory, address)
	counts := !w.Unchecked && !w.helpers.has(lane)
	if counts {
		w.require(s.site, "an address", s.in[0], 1<<lane)
	}
	switch {
	case len(data) >= t.size:
	case !counts:
		return nil, nil
	case r == &w.memory[0]:
		w.fault(s.site, lane, Bounds, fmt.Sprintf("the address %#x is not in any buffer or image", address))
	default:
		w.fault(s.site, lane, Bounds, fmt.Sprintf("%d bytes at offset %d are out of bounds for %s, whose size is %d", t.size, address&(1<<regionShift-1), r.name, len(r.data)))
	}
	if counts && r.history != nil {
		for _, f := range t.fields {
			w.record(r, len(r.data)-len(data)+f.offset, f.size, t.kind, s.site, lane)
		}
	}
	return r, data
}

// blames returns what to blame for a field of shared memory.
func (w *wave) blames(r *region, data []byte, f field) []ir.ID {
	return r.blame[(len(r.data)-len(data)+f.offset)/w.granule:][:max(f.size/w.granule, 1)]
}

func (t *transfer) load(w *wave, s *step, lane int, r *region, data []byte) {
	for i, f := range t.fields {
		if data == nil {
			*w.at(s.out[i], lane) = 0
			continue
		}
		*w.at(s.out[i], lane) = job.Get(data[f.offset:], f.size)
		if r.blame != nil {
			if blame := slices.Max(w.blames(r, data, f)); blame != 0 {
				w.mark(s.out[i], 0, 1<<lane, blame)
			}
		}
	}
}

// store writes one field. Shared memory may hold what is undefined, but a buffer is an output.
func (w *wave) store(s *step, lane int, r *region, data []byte, f field, from reg, bits uint64) {
	job.Put(data[f.offset:], f.size, bits)
	var blame ir.ID
	if w.undefined[from].has(lane) && !w.Unchecked {
		if blame = w.blame[from]; !r.shared {
			w.require(s.site, r.name, from, 1<<lane)
		}
	}
	if r.blame != nil {
		blames := w.blames(r, data, f)
		for g := range blames {
			blames[g] = blame
		}
	}
}

// isFixed reports whether an address is in a uniform buffer whose contents are settled. An earlier job may yet write to a resident one.
func (c *compiler) isFixed(v *job.Variable, address uint64) bool {
	index := address>>regionShift - 1
	return v != nil && v.Binding != nil && v.Binding.Kind.IsBuffer() && v.Binding.Kind != analysis.DescriptorStorageBuffer &&
		index < uint64(len(c.Buffers)) && c.Buffers[index].Resident == nil
}

func (c *compiler) loadMemory(p *pointer) []reg {
	t := newTransfer(p, reads)
	if base, ok := c.known(p.base); ok && c.isFixed(p.variable, base) {
		if _, data := locate(c.regions, base+t.offset); len(data) >= t.size { // a uniform is a constant
			value := make([]reg, len(t.fields))
			for i, f := range t.fields {
				value[i] = c.Constant(job.Get(data[f.offset:], f.size))
			}
			return value
		}
	}
	return c.call(derive, len(t.fields), func(w *wave, s *step) {
		for lane := range w.mask.all {
			r, data := t.reach(w, s, lane)
			t.load(w, s, lane, r, data)
		}
		w.unlock()
	}, p.base)
}

func (c *compiler) storeMemory(p *pointer, value []reg) {
	c.watch(p)
	t := newTransfer(p, writes)
	c.call(act, 0, func(w *wave, s *step) {
		for lane := range w.real().all {
			if r, data := t.reach(w, s, lane); data != nil {
				for i, f := range t.fields {
					w.store(s, lane, r, data, f, s.in[1+i], *w.at(s.in[1+i], lane))
				}
			}
		}
		w.unlock()
	}, append([]reg{p.base}, value...)...)
}
