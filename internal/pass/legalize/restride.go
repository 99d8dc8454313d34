package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Restride gives each buffer a type that WGSL can declare, over the same bytes; loads and stores convert.
//
//   - Members stand in the order of memory, from offset zero.
//   - An array whose stride is not natural has elements of a struct type of their own, to be padded to that stride.
//   - A row-major matrix is stored transposed, and one whose stride is not natural as such an array.
//   - What an atomic instruction works on, in shared memory too, is accessed by no other kind.
//
// Buffers that share a binding, or are packed too tightly for that, become arrays of words.
// No function may take a pointer to a buffer or to shared memory.
func Restride(m *ir.Module) error {
	if err := misfitsToWords(m); err != nil {
		return err
	}
	r := restrider{e: edit(m), shapes: map[shapeKey]*shape{}, roots: map[ir.ID]*shape{}}
	r.atomic, _ = AtomicDeclarations(m)
	info, withAtomics := analysis.New(m), map[ir.ID]bool{}
	if len(r.atomic) > 0 {
		for id := range m.Code() {
			if IsAtomic(m.Op(id)) {
				withAtomics[HandleRoot(m, m.Arg(id, 0))] = true
			}
		}
	}
	for _, id := range m.Sections[ir.Globals] {
		if !analysis.IsGlobalVariable(m, id) {
			continue
		}
		if v := info.Variable(id); v.Class == grammar.StorageClassWorkgroup || v.IsResource && v.Descriptor.IsBuffer() && !v.Arrayed {
			key := shapeKey{Type: v.Type, laidOut: v.IsResource, withAtomics: withAtomics[id], atomic: r.atomic[Declaration{id, ir.NoMember}]}
			if s := r.shapeOf(key); s.changed {
				r.roots[id] = s
			}
		}
	}
	if len(r.roots) == 0 {
		return nil
	}
	for _, id := range m.Sections[ir.Globals] {
		if s := r.roots[id]; s != nil {
			r.e.SetType(id, r.e.Pointer(r.e.StorageClass(r.e.Type(id)), s.stored))
			if r.e.Arg(id, 1) != 0 { // shared memory can start only at zero
				r.e.Define(id, grammar.OpVariable, r.e.Type(id), r.e.Arg(id, 0), r.e.Null(s.stored))
			}
		}
	}
	r.e.rewrite(r.visit)
	r.e.finish()
	return r.err
}

func misfitsToWords(m *ir.Module) error {
	m.Reintern()
	misfits := map[ir.ID]bool{}
	_, onComponents := AtomicDeclarations(m)
	for _, id := range onComponents {
		root, _ := offsets.Path(m, m.Arg(id, 0))
		if misfits[root] = true; m.StorageClass(m.Type(root)) == grammar.StorageClassWorkgroup {
			return Refuse(m, id, "an atomic operation on a component of a vector in shared memory", "")
		}
	}
	var natural NaturalLayout
	var groups [][]ir.ID
	info, groupAt := analysis.New(m), map[[2]analysis.Optional]int{}
	for _, id := range m.Sections[ir.Globals] {
		if !analysis.IsGlobalVariable(m, id) {
			continue
		}
		if v := info.Variable(id); v.IsResource && v.Descriptor.IsBuffer() {
			misfits[id] = misfits[id] || !natural.fits(v.Type, !v.Descriptor.IsStorage())
			slot := [...]analysis.Optional{v.Set, v.Binding}
			if _, found := groupAt[slot]; !found {
				groupAt[slot], groups = len(groups), append(groups, nil)
			}
			groups[groupAt[slot]] = append(groups[groupAt[slot]], id)
		}
	}
	groups = slices.DeleteFunc(groups, func(group []ir.ID) bool { return len(group) == 1 && !misfits[group[0]] })
	return asUnsupported(m, lower.ToWords(m, groups))
}

type restrider struct {
	e       *editor
	natural NaturalLayout
	atomic  map[Declaration]bool
	shapes  map[shapeKey]*shape
	roots   map[ir.ID]*shape // of the variables whose shape has changed
	err     error
}

// cursor is a pointer into a variable that has a new shape.
type cursor struct {
	*shape
	root    ir.ID
	indexes []ir.ID
	column  ir.ID // of a transposed matrix: chosen already, and to follow the row
}

func (r *restrider) visit(id ir.ID) (keep bool) {
	e := r.e
	for i, pointer := range e.Refs(id) {
		if e.Pointee(e.Type(pointer)) == 0 {
			continue
		}
		root, indexes := offsets.Path(e.Module, pointer)
		switch op := e.Op(id); {
		case r.roots[root] == nil:
		case ir.IsChain(op) || op == grammar.OpCopyObject:
			return false
		case i > 0:
			r.err = Refuse(e.Module, id, "this use of a buffer or of shared memory by "+op.String(), "")
		default:
			c := cursor{shape: r.roots[root], root: root}
			for _, index := range indexes {
				c = r.step(c, index)
			}
			return r.access(id, c)
		}
	}
	return true
}

func (r *restrider) access(id ir.ID, c cursor) (keep bool) {
	e := r.e
	switch op := e.Op(id); {
	case c.value.Slots > ir.MaxOperands && c.changed && op != grammar.OpArrayLength:
		r.err = Refuse(e.Module, id, "a copy of more than 65,532 numbers whose layout must change", "")
	case op == grammar.OpLoad && c.changed:
		e.Replace(id, r.load(c))
		return false
	case op == grammar.OpStore && c.changed:
		r.store(c, e.Arg(id, 1))
		return false
	case op == grammar.OpArrayLength:
		e.Define(id, op, e.Type(id), r.pointer(c), ir.Word(c.places[e.Arg(id, 1)]))
	default:
		pointer := r.pointer(c)
		e.Args(id)[0] = pointer
	}
	return true
}

func (r *restrider) step(c cursor, index ir.ID) cursor {
	e := r.e
	next := cursor{shape: c.element, root: c.root, indexes: slices.Clip(c.indexes)}
	switch {
	case c.value.Kind == analysis.Struct:
		n, _ := e.ConstBits(index)
		next.shape, index = c.members[n], e.ConstUint(uint32(c.places[n]))
	case c.value.Declared.RowMajor && c.value.Kind == analysis.Matrix:
		next.column = index
		return next
	}
	if next.indexes = append(next.indexes, index); c.wrapped {
		next.indexes = append(next.indexes, e.ConstUint(0))
	}
	if c.column != 0 {
		next.indexes = append(next.indexes, c.column)
	}
	return next
}

func (r *restrider) pointer(c cursor) ir.ID { return r.e.chain(c.root, c.indexes...) }

// isTransposed reports whether the cursor is at a matrix that is stored as one.
func (r *restrider) isTransposed(c cursor) bool {
	return c.changed && c.value.Kind == analysis.Matrix && r.e.Op(c.stored) == grammar.OpTypeMatrix
}

func (r *restrider) load(c cursor) ir.ID {
	e := r.e
	switch {
	case !c.changed:
		return e.Load(r.pointer(c))
	case c.value.Kind == analysis.Number:
		return e.Emit(grammar.OpAtomicLoad, c.stored, r.pointer(c), e.ConstUint(uint32(grammar.ScopeWorkgroup)), e.ConstUint(0))
	case r.isTransposed(c):
		return e.Emit(grammar.OpTranspose, c.value.ID, e.Load(r.pointer(c)))
	}
	parts := make([]ir.Word, c.value.Parts())
	for i := range parts {
		parts[i] = r.load(r.step(c, e.ConstUint(uint32(i))))
	}
	return e.Emit(grammar.OpCompositeConstruct, c.value.ID, parts...)
}

func (r *restrider) store(c cursor, value ir.ID) {
	e := r.e
	switch {
	case !c.changed:
		e.Store(r.pointer(c), value)
	case c.value.Kind == analysis.Number:
		e.Emit(grammar.OpAtomicStore, 0, r.pointer(c), e.ConstUint(uint32(grammar.ScopeWorkgroup)), e.ConstUint(0), value)
	case r.isTransposed(c):
		e.Store(r.pointer(c), e.Emit(grammar.OpTranspose, c.stored, value))
	default:
		for i := range c.value.Parts() {
			r.store(r.step(c, e.ConstUint(uint32(i))), e.part(value, i))
		}
	}
}
