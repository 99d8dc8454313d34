package legalize

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// maxStageVariables is far more than any API has locations for.
const maxStageVariables = 1 << 10

// FlattenInterface leaves each input and output of a vertex or fragment shader a scalar or vector variable
// with a location of its own, or a built-in variable. Matrices, arrays, structs and blocks become one variable
// for each location, and variables that share a location become one vector. A block's built-in members that
// nothing uses are dropped. Built-in arrays, such as ClipDistance, stay arrays.
func FlattenInterface(m *ir.Module) error {
	return FlattenVariables(m, MergeAll, func(ir.ID) bool { return true })
}

// Merging says which of the variables that share a location are joined.
type Merging uint8

// Another stage may declare only some of a location's varyings, and then cannot know the type of the whole.
// So a language that can link them one by one leaves them apart.
const (
	MergeNone Merging = iota
	MergeEnds         // a vertex shader's inputs, and a fragment shader's outputs
	MergeAll
)

// FlattenVariables is FlattenInterface for the chosen variables. Unless nothing is merged, it also flattens those
// that have a component, and the others that they are joined with.
func FlattenVariables(m *ir.Module, merging Merging, chosen func(variable ir.ID) bool) error {
	var packed map[ir.ID]bool
	if merging != MergeNone {
		packed = packedVariables(m)
	}
	merges := map[grammar.StorageClass]bool{}
	for id := range packed {
		class := m.StorageClass(m.Type(id))
		merges[class] = merging == MergeAll || (class == grammar.StorageClassInput) == (EntryOf(m).Model == grammar.ExecutionModelVertex)
	}
	joined := sharingWith(m, packed, merges)
	flattens := func(id ir.ID) bool {
		return isStageVariable(m, id) && isAggregate(m, m.Pointee(m.Type(id))) && (packed[id] || joined[id] || chosen(id))
	}
	if slices.ContainsFunc(m.Sections[ir.Globals], flattens) {
		f := flattener{e: edit(m), trees: map[ir.ID]*stageTree{}}
		if f.run(flattens); f.err != nil {
			return f.err
		}
	}
	if !merges[grammar.StorageClassInput] && !merges[grammar.StorageClassOutput] {
		return nil
	}
	return mergeComponents(m, merges)
}

func isStageVariable(m *ir.Module, id ir.ID) bool {
	class := grammar.StorageClass(m.Arg(id, 0))
	return m.Op(id) == grammar.OpVariable && (class == grammar.StorageClassInput || class == grammar.StorageClassOutput)
}

func isAggregate(m *ir.Module, typ ir.ID) bool {
	return m.IsArray(typ) || m.Op(typ) == grammar.OpTypeStruct || m.Op(typ) == grammar.OpTypeMatrix
}

// stageTree is a stage variable or a part of one. A leaf has no parts, and becomes a variable.
type stageTree struct {
	typ         ir.ID
	parts       []*stageTree
	class       grammar.StorageClass
	name        string
	decorations []ir.Decoration
	variable    ir.ID // of a leaf, once it is needed
}

type flattener struct {
	e        *editor
	trees    map[ir.ID]*stageTree // by pointer
	location uint32               // the next one, while a tree is built
	count    int
	err      error
}

func (f *flattener) run(flattens func(variable ir.ID) bool) {
	e := f.e
	var variables []ir.ID
	for _, id := range e.Sections[ir.Globals] {
		typ := e.Pointee(e.Type(id))
		if !flattens(id) || e.index.Has(id, grammar.DecorationBuiltIn) {
			continue
		}
		if e.At = e.Pos(id); e.index.Has(id, grammar.DecorationPerVertexKHR) {
			f.err = Refuse(e.Module, id, "an input with a value for each vertex", "")
			return
		}
		own := slices.Collect(e.index.Decorations(id))
		f.trees[id], variables = f.build(id, typ, e.index.Name(id), nil, own), append(variables, id)
	}
	if f.err != nil || len(variables) == 0 {
		return
	}
	lower.StoreInitializers(e.Module, variables)
	f.shadowIndexed(variables)
	e.rewrite(f.visit)
	e.remove(ir.Globals, func(id ir.ID) bool { return f.trees[id] != nil })
	e.finish()
}

// build makes the tree of a part of a variable, given the decorations around it and its own.
func (f *flattener) build(variable, typ ir.ID, name string, inherited, own []ir.Decoration) *stageTree {
	e := f.e
	t := &stageTree{typ: typ, class: e.StorageClass(e.Type(variable)), name: name, decorations: slices.Clip(inherited)}
	builtIn := false
	for _, d := range own {
		switch d.Kind {
		case grammar.DecorationLocation:
			f.location = uint32(d.Params[0])
		case grammar.DecorationOffset, grammar.DecorationXfbBuffer, grammar.DecorationXfbStride, grammar.DecorationStream,
			grammar.DecorationRowMajor, grammar.DecorationColMajor, grammar.DecorationMatrixStride:
		default:
			builtIn = builtIn || d.Kind == grammar.DecorationBuiltIn
			if !slices.ContainsFunc(t.decorations, func(other ir.Decoration) bool { return other.Kind == d.Kind }) {
				t.decorations = append(t.decorations, d)
			}
		}
	}
	if f.count++; builtIn {
		return t
	}
	if !isAggregate(e.Module, typ) {
		e.Decorate(f.leaf(t), grammar.DecorationLocation, ir.Word(f.location))
		f.location += uint32(locationCount(e.Module, typ))
		return t
	}
	count := e.PartCount(typ)
	if count == 0 || f.count+count > 2*maxStageVariables {
		f.err = Refuse(e.Module, variable, "a stage variable that is empty, of a specialized length or larger than 1024 locations", "")
		return t
	}
	for i := range count {
		part, decorations := strconv.Itoa(i), []ir.Decoration(nil)
		if e.Op(typ) == grammar.OpTypeStruct {
			part = cmp.Or(e.index.MemberName(typ, i), part)
			decorations = slices.DeleteFunc(slices.Collect(e.index.Decorations(typ)), func(d ir.Decoration) bool { return d.Member != i })
		}
		if name != "" {
			part = name + "_" + part
		}
		t.parts = append(t.parts, f.build(variable, e.Element(typ, i), part, t.decorations, decorations))
	}
	return t
}

func (f *flattener) leaf(t *stageTree) ir.ID {
	e := f.e
	if t.variable == 0 {
		t.variable = e.global(t.class, t.typ, t.name)
		e.SetPos(t.variable, e.At)
		for _, d := range t.decorations {
			if op := e.Op(d.Inst); op == grammar.OpDecorate || op == grammar.OpMemberDecorate {
				e.Decorate(t.variable, d.Kind, d.Params...)
			}
		}
	}
	return t.variable
}

// descend follows the leading constant indexes of an access chain, and returns the others.
func (f *flattener) descend(t *stageTree, indexes []ir.ID) (*stageTree, []ir.ID) {
	for ; len(indexes) > 0; indexes = indexes[1:] {
		n, constant := f.e.ConstBits(indexes[0])
		if !constant || n >= uint64(len(t.parts)) {
			break
		}
		t = t.parts[n]
	}
	return t, indexes
}

// shadowIndexed keeps a private copy of each variable that is indexed at run time.
func (f *flattener) shadowIndexed(variables []ir.ID) {
	e := f.e
	indexed := map[ir.ID]bool{}
	anyInst(e.Module, func(id ir.ID) bool {
		if ir.IsChain(e.Op(id)) {
			if root, indexes := offsets.Path(e.Module, id); f.trees[root] != nil {
				t, rest := f.descend(f.trees[root], indexes)
				indexed[root] = indexed[root] || t.parts != nil && len(rest) > 0
			}
		}
		return false
	})
	var shadows []shadow
	for _, id := range variables {
		if t := f.trees[id]; indexed[id] {
			delete(f.trees, id)
			shadows = append(shadows, shadow{id, func() ir.ID { return f.load(t) }, func(value ir.ID) { f.store(t, value) }})
		}
	}
	f.err = e.shadow(shadows)
}

func (f *flattener) visit(id ir.ID) (keep bool) {
	e := f.e
	op, t := e.Op(id), f.trees[e.Target(id)]
	switch {
	case t == nil:
		return true
	case op == grammar.OpLoad:
		e.Replace(id, f.load(t))
	case op == grammar.OpStore:
		f.store(t, e.Arg(id, 1))
	case ir.IsChain(op) || op == grammar.OpCopyObject:
		if part, rest := f.descend(t, e.Args(id)[1:]); part.parts == nil {
			e.Replace(id, e.chain(f.leaf(part), rest...))
		} else {
			f.trees[id] = part
		}
	default:
		f.err = Refuse(e.Module, id, "this use of a stage variable by "+op.String(), "")
	}
	return false
}

func (f *flattener) load(t *stageTree) ir.ID {
	if t.parts == nil {
		return f.e.Load(f.leaf(t))
	}
	parts := make([]ir.Word, len(t.parts))
	for i, part := range t.parts {
		parts[i] = f.load(part)
	}
	return f.e.Emit(grammar.OpCompositeConstruct, t.typ, parts...)
}

func (f *flattener) store(t *stageTree, value ir.ID) {
	if t.parts == nil {
		f.e.Store(f.leaf(t), value)
	}
	for i, part := range t.parts {
		f.store(part, f.e.part(value, i))
	}
}
