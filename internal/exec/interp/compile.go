package interp

import (
	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/simd"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// maxSteps bounds the work of inlining, and the size of its result.
const maxSteps = 1 << 21

// compiler turns a job into a program. It is an eval.Machine whose names are registers.
type compiler struct {
	*job.Job
	program
	m       *ir.Module
	checked bool
	site    // being compiled
	work    int

	registers []register
	constants map[uint64]reg
	// These hold, by ID, what belongs to the latest copy of each function.
	values   [][]reg
	pointers []*pointer
	labels   []*label
	phis     [][]reg
	orders   [][]*ir.Block

	// Within a block, cells are read at most once and written only at the end.
	contents []content // by register
	epoch    int32     // contents of another epoch are stale
	dirty    []reg
	computed map[expression]reg // in the current block

	places           *places
	watched          map[job.Range]bool // buffers that the race check is on for
	tracer           tracer
	watchesAllImages bool
}

// content is what a cell is known to hold.
type content struct {
	value reg
	epoch int32
	dirty bool
}

type expression struct {
	kernel   eval.Kernel
	operands [3]reg
}

// refusal is the panic that ends compiling.
type refusal struct{ error }

func compile(j *job.Job, places *places) (p *program, err error) {
	n := j.Module.Len()
	c := &compiler{
		Job: j, m: j.Module, checked: !j.Unchecked, places: places, constants: map[uint64]reg{}, watched: map[job.Range]bool{},
		values: make([][]reg, n), pointers: make([]*pointer, n), labels: make([]*label, n), phis: make([][]reg, n), orders: make([][]*ir.Block, n),
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	c.checkFloatControls()
	c.width = int(layout.RoundUp(uint64(min(places.size, maxLanes)), simd.Chunk))
	c.calls = []site{{}}
	c.start(&label{})
	c.declareMemory()
	outputs := c.declareVariables()
	c.inline(c.Calls.Function(c.Entry.Function))
	c.discardUncovered()
	for _, write := range outputs {
		write()
	}
	c.flush()
	c.tidy()
	c.vectorize()
	c.shareHistories()
	return &c.program, nil
}

func (c *compiler) refuse(format string, args ...any) {
	panic(refusal{job.Unsupportedf(format, args...)})
}

// lack refuses something that the current instruction needs.
func (c *compiler) lack(what any) {
	c.refuse("the interpreter lacks %v (%s)", what, where(c.Shader, c.inst))
}

func (c *compiler) spend(work int) {
	if c.work += work; c.work > maxSteps {
		c.refuse("the shader is too large for the interpreter: with its calls inlined, it takes more than %d steps", maxSteps)
	}
}

func (c *compiler) newRegister(r register) reg {
	r.block = int32(len(c.blocks) - 1)
	c.registers, c.contents = append(c.registers, r), append(c.contents, content{})
	return reg(len(c.registers) - 1)
}

// newRegisters returns consecutive registers.
func (c *compiler) newRegisters(kind registerKind, count int) []reg {
	if count > analysis.MaxSlots {
		c.refuse("the interpreter cannot hold a value or variable of more than %d numbers (%s)", analysis.MaxSlots, where(c.Shader, c.inst))
	}
	c.spend(count / 2)
	list := make([]reg, count)
	for i := range list {
		list[i] = c.newRegister(register{kind: kind})
	}
	return list
}

// undefined returns a value that was never written.
func (c *compiler) undefined(blame ir.ID, count int) []reg {
	list, r := c.newRegisters(temporary, count), c.newRegister(register{kind: unwritten, bits: uint64(blame)})
	for i := range list {
		list[i] = r
	}
	return list
}

// Constant returns the register that holds bits in every lane.
func (c *compiler) Constant(bits uint64) reg {
	r, found := c.constants[bits]
	if !found {
		r = c.newRegister(register{kind: constant, bits: bits})
		c.constants[bits] = r
	}
	return r
}

func (c *compiler) known(r reg) (bits uint64, ok bool) {
	return c.registers[r].bits, c.registers[r].kind == constant
}

// Apply adds a step that runs the kernel, unless the result is constant or is at hand.
func (c *compiler) Apply(k eval.Kernel, x, y, z reg) reg {
	operands := []reg{x, y, z, 0}
	in, out := operands[:k.Arity()], operands[3:]
	var bits [3]uint64
	folds := true
	for i, r := range in {
		value, ok := c.known(r)
		bits[i], folds = value, folds && ok
	}
	if folds {
		return c.Constant(k.One(bits[0], bits[1], bits[2]))
	}
	e := expression{kernel: k}
	copy(e.operands[:], in)
	if earlier, found := c.computed[e]; found {
		return earlier
	}
	out[0] = c.newRegister(register{})
	c.computed[e] = out[0]
	c.emit(step{kind: arithmetic, kernel: k, in: in, out: out})
	return out[0]
}

// apply computes a core instruction on scalars of one type.
func (c *compiler) apply(op grammar.Op, s eval.Scalar, x, y reg) reg {
	return c.Apply(eval.KernelOf(eval.Instruction{Op: op}, s, s), x, y, y)
}

func (c *compiler) emit(s step) {
	c.spend(1)
	s.site = c.site
	last := &c.blocks[len(c.blocks)-1]
	*last = append(*last, s)
}

// call adds a step of kind guard, derive or act, and returns its outputs.
func (c *compiler) call(kind stepKind, outputs int, f effect, in ...reg) []reg {
	out := c.newRegisters(temporary, outputs)
	// The step gets lists of its own, because allocation renames them in place.
	own := append(append(make([]reg, 0, len(in)+outputs), in...), out...)
	c.emit(step{kind: kind, call: f, in: own[:len(in)], out: own[len(in):]})
	return out
}

func (c *compiler) readCell(r reg) reg {
	if c.contents[r].epoch != c.epoch {
		value := c.newRegister(register{})
		c.emit(step{kind: read, in: []reg{r}, out: []reg{value}})
		c.contents[r] = content{value: value, epoch: c.epoch}
	}
	return c.contents[r].value
}

func (c *compiler) readCells(cells []reg) []reg {
	values := make([]reg, len(cells))
	for i, r := range cells {
		values[i] = c.readCell(r)
	}
	return values
}

func (c *compiler) writeCells(cells, values []reg) {
	c.spend(len(cells) / 8)
	for i, r := range cells {
		if !c.contents[r].dirty {
			c.dirty = append(c.dirty, r)
		}
		c.contents[r] = content{values[i], c.epoch, true}
	}
}

// flush carries out the writes to cells that have been put off.
func (c *compiler) flush() {
	for _, r := range c.dirty {
		c.emit(step{kind: assign, in: []reg{c.contents[r].value}, out: []reg{r}})
		c.contents[r].dirty = false
	}
	c.dirty = c.dirty[:0]
}

// start begins a block. The one before it must have been flushed.
func (c *compiler) start(l *label) {
	l.block, c.blocks = len(c.blocks), append(c.blocks, nil)
	c.epoch++
	c.computed = map[expression]reg{}
}

// value returns the registers of an operand.
func (c *compiler) value(id ir.ID) []reg {
	switch {
	case c.pointers[id] != nil:
		return []reg{c.address(c.pointers[id])}
	case c.values[id] != nil:
	case c.m.Op(id) == grammar.OpUndef:
		c.values[id] = c.undefined(id, c.TypeOf(id).Slots)
	case c.Value(id) != nil:
		c.values[id] = make([]reg, len(c.Value(id)))
		for i, bits := range c.Value(id) {
			c.values[id][i] = c.Constant(bits)
		}
	default:
		c.lack(c.m.Op(id))
	}
	return c.values[id]
}

func (c *compiler) scalar(id ir.ID) reg { return c.value(id)[0] }

// literal returns the value of an operand that must be a constant, as scopes are.
func (c *compiler) literal(id ir.ID) uint64 {
	bits, ok := c.known(c.scalar(id))
	if !ok {
		c.lack(c.m.Op(c.inst).String() + " with an operand that is not constant")
	}
	return bits
}
