package interp

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// space is what a pointer points into, and so what its numbers mean.
type space uint8

const (
	inMemory  space = iota // an address in bytes
	inCells                // an index into a variable's cells
	inHandles              // an index into the job's images
)

// pointer is what is known of a pointer while compiling. Its value is base plus offset.
type pointer struct {
	space  space
	typ    *analysis.Type // the pointee, as laid out there
	base   reg
	offset int64

	name     string
	title    string         // for a trace: the name of the variable or, in a block, of its member
	whole    *analysis.Type // of all the cells, unless they are a block
	bounds   []bound        // to check when it is followed
	variable *job.Variable  // nil for a local variable, or if it is not known
	cells    []reg          // all of the variable's
	writers  []reg          // for an output, cells that hold the instruction that wrote each of those
}

// pointer describes an operand, which may be a pointer that was computed or loaded.
func (c *compiler) pointer(id ir.ID) *pointer {
	if p := c.pointers[id]; p != nil {
		return p
	}
	switch class := c.m.StorageClass(c.m.Type(id)); {
	case c.m.Op(c.m.Type(id)) != grammar.OpTypePointer:
		c.lack("untyped pointers")
	case c.m.Op(id) == grammar.OpVariable:
		c.lack("the storage class " + class.String())
	}
	return &pointer{typ: c.TypeOf(id).Elem, base: c.scalar(id), name: "the memory behind a pointer"}
}

// address returns the pointer as a value.
func (c *compiler) address(p *pointer) reg {
	if p.space != inMemory {
		c.lack("variable pointers to anything but buffers and shared memory")
	}
	return c.advance(p.base, c.Constant(uint64(p.offset)), 1, 64)
}

// advance returns base + index*stride, for a signed index of that width.
func (c *compiler) advance(base, index reg, stride int64, width int) reg {
	spare := 64 - width
	from, knownBase := c.known(base)
	steps, knownIndex := c.known(index)
	switch {
	case knownIndex && steps == 0:
		return base
	case knownIndex && knownBase:
		return c.Constant(from + uint64(int64(steps<<spare)>>spare*stride))
	}
	return c.call(derive, 1, func(w *wave, s *step) {
		sums, bases, indexes := w.row(s.out[0]), w.row(s.in[0]), w.row(s.in[1])
		for lane := w.low; lane < w.high; lane++ {
			sums[lane] = bases[lane] + uint64(int64(indexes[lane]<<spare)>>spare*stride)
		}
	}, base, index)[0]
}

func (p *pointer) distance(part analysis.Part) int64 {
	if p.space == inMemory {
		return int64(part.Offset)
	}
	return int64(part.Slot)
}

func (c *compiler) member(p pointer, index int) *pointer {
	member := p.typ.Members[index]
	if p.title == "" && p.whole == nil {
		p.title = member.Name
	}
	p.offset, p.typ, p.name = p.offset+p.distance(member.Part), member.Type, cmp.Or(member.Name, p.name)
	return &p
}

func (c *compiler) chain(start pointer, indexes []ir.ID) *pointer {
	p := &start
	for _, id := range indexes {
		if p.typ.Kind == analysis.Struct {
			p = c.member(*p, int(c.literal(id)))
			continue
		}
		if p.typ.Elem == nil {
			c.lack(c.m.Op(p.typ.ID))
		}
		b := c.boundOf(id, c.length(p), p.name)
		stride := p.distance(p.typ.Part(1))
		if p.space == inMemory && p.variable != nil && p.variable.Arrayed && isResourceArray(p.typ, p.variable) {
			stride = int64(resourcesIn(p.typ.Elem, p.variable)) << regionShift
		}
		if index, _ := c.known(b.index); c.holds(b) {
			p.offset += int64(index) * stride
		} else {
			p.base, p.bounds = c.advance(p.base, c.scalar(id), stride, b.scalar.Bits()), append(slices.Clip(p.bounds), b)
		}
		p.typ = p.typ.Elem
	}
	return p
}

// isResourceArray reports whether t is one of the array types around the variable's resources.
func isResourceArray(t *analysis.Type, v *job.Variable) bool {
	return t != v.Type && resourcesIn(t, v) >= 0
}

// resourcesIn counts the variable's resources in t. It is negative if t is a part of one.
func resourcesIn(t *analysis.Type, v *job.Variable) int {
	count := 1
	for ; t != v.Type; t = t.Elem {
		if t.Kind != analysis.Array {
			return -1
		}
		count *= t.Len
	}
	return count
}

// neighbour takes the first step of an OpPtrAccessChain.
func (c *compiler) neighbour(base, index ir.ID) pointer {
	p := *c.pointer(base)
	stride, found := c.Index.Value(c.m.Type(base), grammar.DecorationArrayStride)
	if !found {
		stride = uint32(p.typ.Step())
	}
	p.base, p.offset = c.advance(c.address(&p), c.scalar(index), int64(stride), c.TypeOf(index).Scalar.Bits()), 0
	return p
}

// length returns the number of elements in the list that p points to.
func (c *compiler) length(p *pointer) reg {
	if p.typ.Len > 0 {
		return c.Constant(uint64(p.typ.Len))
	}
	if v := p.variable; v != nil && isResourceArray(p.typ, v) {
		return c.Constant(uint64(c.Bound[v.Binding.Index].Count / max(resourcesIn(p.typ.Elem, v), 1)))
	}
	// The last element needs no padding after it.
	stride, padding := max(p.typ.Stride, 1), max(p.typ.Stride-p.typ.Elem.Size, 0)
	measure := func(regions []region, address uint64) uint64 {
		_, rest := locate(regions, address)
		return uint64((len(rest) + padding) / stride)
	}
	if c.m.Op(c.inst) == grammar.OpArrayLength {
		padding = 0
	}
	address := c.address(p)
	if bits, ok := c.known(address); ok {
		return c.Constant(measure(c.regions, bits))
	}
	return c.call(derive, 1, func(w *wave, s *step) {
		for lane := range w.mask.all {
			*w.at(s.out[0], lane) = measure(w.memory, *w.at(s.in[0], lane))
		}
	}, address)[0]
}

func (c *compiler) follow(p *pointer) {
	if c.checked {
		for _, b := range p.bounds {
			c.checkBound(b)
		}
	}
}

func (c *compiler) load(p *pointer) []reg {
	c.follow(p)
	switch p.space {
	case inCells:
		return c.loadCells(p)
	case inHandles:
		return c.loadHandles(p)
	}
	return c.loadMemory(p)
}

func (c *compiler) store(p *pointer, value []reg) {
	c.follow(p)
	if c.Trace != nil {
		defer c.traceStore(p, value)
	}
	if p.space == inMemory {
		c.storeMemory(p, value)
		return
	}
	if p.writers != nil {
		c.noteWriter(p, value)
	}
	c.storeCells(p, p.cells, value)
}

// noteWriter records the current instruction as the writer of an output's numbers. Storing
// back what one holds is no write: that is how compilers assign to a part of a vector.
func (c *compiler) noteWriter(p *pointer, value []reg) {
	writer := c.Constant(c.bits())
	cells, fixed := c.span(p, p.cells)
	if !fixed {
		c.storeCells(p, p.writers, slices.Repeat([]reg{writer}, len(value)))
		return
	}
	writers, _ := c.span(p, p.writers)
	for i, r := range cells {
		if held := c.contents[r]; held.epoch != c.epoch || held.value != value[i] {
			c.writeCells(writers[i:i+1], []reg{writer})
		}
	}
}
