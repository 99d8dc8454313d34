package emit

import (
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// cursor is a point in memory that code can reach.
type cursor struct {
	typ     types.Type
	pointer ir.ID
	view    view
	// At a narrow matrix in std140, the pointer leads to the struct that has its columns, from this one on.
	firstColumn uint32
	// In a raw buffer, the pointer is the variable, and the address is the sum of these two.
	raw      bool
	offset   uint32
	computed ir.ID
}

func (e *Emitter) atColumns(c *cursor) bool { return c.view == std140 && e.isNarrow(c.typ) }

// seek follows a path with one access chain. It stops at a computed column of a split matrix, and
// returns the steps that are left.
func (e *Emitter) seek(p place) (cursor, []step) {
	r, path := &e.memory.roots[p.root], e.memory.path(p)
	c, mark := cursor{typ: r.typ, pointer: r.variable, view: r.view, raw: r.raw}, len(e.words)
	if r.isWrapped() {
		e.push(e.uint(0))
	}
	for ; len(path) > 0 && (path[0].index == 0 || !e.atColumns(&c)); path = path[1:] {
		if s := e.clamped(r, c.typ, path[0]); c.raw {
			c = e.rawPart(c, s)
		} else {
			e.descend(&c, s)
		}
	}
	e.finishChain(&c, mark)
	return c, path
}

// descend moves a cursor's type to a part, and pushes the index that leads there.
func (e *Emitter) descend(c *cursor, s step) {
	outer, fromColumns, first := c.typ, e.atColumns(c), c.firstColumn
	c.typ, c.firstColumn = e.Types.Part(outer, int(s.number)), 0
	switch {
	case fromColumns:
		e.push(e.uint(first + s.number))
	case c.view != std140 || outer.Kind() != types.Struct:
		e.push(e.indexOf(s))
	case e.isNarrow(c.typ):
		c.firstColumn = e.splitIndex(outer, s.number)
	default:
		e.push(e.uint(e.splitIndex(outer, s.number)))
	}
}

// finishChain applies the indexes that were pushed since a mark.
func (e *Emitter) finishChain(c *cursor, mark int) {
	if len(e.words) == mark {
		return
	}
	typ := e.b.Pointee(e.b.Type(c.pointer))
	for _, index := range e.words[mark:] {
		typ = e.b.Element(typ, int(e.b.Arg(index, 0))) // which only a struct reads, and there it is a constant's value
	}
	c.pointer = e.chain(c.pointer, typ, e.pop(mark)...)
}

func (e *Emitter) chain(base, pointee ir.ID, indexes ...ir.Word) ir.ID {
	typ := e.b.Pointer(e.b.StorageClass(e.b.Type(base)), pointee)
	return e.b.Emit(grammar.OpAccessChain, typ, append(append(make([]ir.Word, 0, 8), base), indexes...)...)
}

// part moves a cursor to a part of what it is at. The step must be in range.
func (e *Emitter) part(c cursor, s step) cursor {
	if c.raw {
		return e.rawPart(c, s)
	}
	mark := len(e.words)
	e.descend(&c, s)
	e.finishChain(&c, mark)
	return c
}

func (e *Emitter) indexOf(s step) ir.ID {
	if s.index == 0 {
		return e.uint(s.number)
	}
	return s.index
}

// clamped keeps a step inside a composite. The root matters only for a runtime-sized array.
func (e *Emitter) clamped(r *root, outer types.Type, s step) step {
	var last ir.ID
	switch count := e.Types.NumParts(outer); {
	case s.index == 0 && (count > 0 || s.number == 0):
		return s
	case count > 0:
		last = e.uint(uint32(count - 1))
	case e.Types.Sizer(outer) != 0:
		last = build.Binary(e.b, build.Subtract, e.lengthOf(outer), e.uint(1))
	default:
		last = build.Binary(e.b, build.Subtract, e.runtimeLength(r), e.uint(1))
	}
	u32 := e.typeOf(types.U32)
	if e.memory.firstIndex == 0 { // by whose name the interpreter knows these clamps, and still reports the index
		e.memory.firstIndex = e.b.Null(u32)
		e.b.Name(e.memory.firstIndex, analysis.FirstIndex)
	}
	return step{index: e.b.GLSL(grammar.GLSLUClamp, u32, build.Convert(e.b, e.indexOf(s), u32), e.memory.firstIndex, build.Convert(e.b, last, u32))}
}

// runtimeLength returns the length of the array that ends a storage buffer.
func (e *Emitter) runtimeLength(r *root) ir.ID {
	member := 0
	if !r.isWrapped() {
		member = e.Types.NumParts(r.typ) - 1
	}
	return e.b.Emit(grammar.OpArrayLength, e.typeOf(types.U32), r.variable, ir.Word(member))
}

// pointer returns the pointer to a place that is not in a uniform buffer.
func (e *Emitter) pointer(p place) ir.ID {
	c, _ := e.seek(p)
	return c.pointer
}

// wholeVariable returns the variable if a place is all of one that the host does not see, or else zero.
func (e *Emitter) wholeVariable(p place) ir.ID {
	if r := &e.memory.roots[p.root]; p.first == p.end && r.view == plain && !r.raw {
		return r.variable
	}
	return 0
}

func (e *Emitter) load(p place) ir.ID {
	if variable := e.wholeVariable(p); variable != 0 {
		return e.b.Load(variable)
	}
	c, rest := e.seek(p)
	value := e.read(c)
	for _, s := range rest {
		value, c.typ = e.extract(value, c.typ, s), e.Types.Part(c.typ, 0)
	}
	return value
}

func (e *Emitter) store(p place, value ir.ID) {
	if variable := e.wholeVariable(p); variable != 0 {
		e.b.Store(variable, value)
		return
	}
	c, _ := e.seek(p)
	e.write(c, value)
}

// mostUnrolled is the length of the longest array that is copied without a loop.
const mostUnrolled = 4

func (e *Emitter) needsLoop(t types.Type) bool {
	return t.Kind() == types.Array && (e.Types.NumParts(t) > mostUnrolled || e.Types.Elem(t).InTable())
}

// read loads a value. An array or a struct in a buffer has a type of its own there, and is read part by part.
func (e *Emitter) read(c cursor) ir.ID {
	switch {
	case c.raw && c.typ.IsScalar():
		return e.rawScalar(c)
	case !c.raw && (c.view == plain || !c.typ.InTable() && !e.atColumns(&c)):
		return e.b.Load(c.pointer)
	case e.isTooLarge():
		return e.zero(c.typ)
	case e.needsLoop(c.typ):
		copied := cursor{typ: c.typ, pointer: e.b.Local(e.typeOf(c.typ))}
		e.copyElements(copied, c)
		return e.b.Load(copied.pointer)
	}
	return e.assemble(c.typ, func(i int) ir.ID { return e.read(e.part(c, step{number: uint32(i)})) })
}

// write stores a value. Doing so part by part also leaves a buffer's padding alone, as WGSL demands.
func (e *Emitter) write(c cursor, value ir.ID) {
	switch {
	case c.view == plain || !c.typ.InTable():
		e.b.Store(c.pointer, value)
	case e.isTooLarge():
	case e.needsLoop(c.typ):
		e.copyElements(c, cursor{typ: c.typ, pointer: e.spill(value, c.typ)})
	default:
		for i := range e.Types.NumParts(c.typ) {
			e.write(e.part(c, step{number: uint32(i)}), build.Part(e.b, value, i))
		}
	}
}

func (e *Emitter) copyElements(to, from cursor) {
	e.countedLoop(e.uint(0), e.lengthOf(to.typ), e.uint(1), func(i ir.ID) {
		e.write(e.part(to, step{index: i}), e.read(e.part(from, step{index: i})))
	})
}

// countedLoop makes a loop over the unsigned numbers from first, by stride, that are below a limit.
func (e *Emitter) countedLoop(first, limit, stride ir.ID, body func(i ir.ID)) {
	counter := e.b.Local(e.typeOf(types.U32))
	e.b.Store(counter, first)
	e.flow.Loop()
	i := e.b.Load(counter)
	e.flow.BodyWhile(build.Binary(e.b, build.Less, i, limit))
	body(i)
	e.flow.Continuing()
	e.b.Store(counter, build.Binary(e.b, build.Add, i, stride))
	e.flow.End()
}

// assemble makes a composite from a function that gives each part.
func (e *Emitter) assemble(t types.Type, part func(i int) ir.ID) ir.ID {
	mark := len(e.words)
	for i := range e.Types.NumParts(t) {
		e.push(part(i))
	}
	return e.composite(t, mark)
}

// composite makes a value from the parts that were pushed since a mark.
func (e *Emitter) composite(t types.Type, mark int) ir.ID {
	typ := e.typeOf(t)
	return build.Composite(e.b, typ, e.pop(mark)...)
}

// extract takes a part of a value.
func (e *Emitter) extract(value ir.ID, t types.Type, s step) ir.ID {
	switch {
	case s.index == 0:
		return build.Part(e.b, value, int(s.number))
	case t.IsVector():
		return e.b.Emit(grammar.OpVectorExtractDynamic, e.typeOf(t.Scalar()), value, e.clamped(nil, t, s).index)
	}
	return e.load(e.memory.extend(e.whole(e.spill(value, t), t), s))
}

// spill puts a value in a variable, where alone an array or a matrix can have a computed index.
func (e *Emitter) spill(value ir.ID, t types.Type) ir.ID {
	if ir.IsConstant(e.b.Op(value)) {
		return e.once(helperKey{kind: constantTable, id: value}, func() ir.ID {
			return e.addVariable(grammar.StorageClassPrivate, e.typeOf(t), value)
		})
	}
	variable := e.b.Local(e.typeOf(t))
	e.b.Store(variable, value)
	return variable
}
