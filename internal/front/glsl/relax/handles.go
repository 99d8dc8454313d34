package relax

import (
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// Vulkan has handles, and blocks, only on their own or in an array of one dimension. A struct
// or an array of arrays that holds them is taken apart: each path through its structs to a
// handle becomes one flat array, and the rest of the struct stays together as its data.

// maxHandlePaths is far more descriptors than a shader can use, and bounds what nested structs multiply to.
const maxHandlePaths = 1 << 12

// parts is what a variable has been taken apart into.
type parts struct {
	data    *variable // nil if it has nothing but handles
	handles []flatArray
}

// flatArray holds the handles at the end of one path, or is the only one.
type flatArray struct {
	*variable
	// start is set for a parameter that is an array: it gets the whole of a uniform's, and where its own begin.
	start *variable
	count uint32 // how many of them the variable had
}

// selection is a part of a variable that has been taken apart.
type selection struct {
	typ     types.Type
	data    expr
	handles []flatArray
	number  expr   // which it is, of all that the variable has at its path
	of      uint32 // how many those are
}

type splitter struct {
	*shader
	parts     map[*variable]*parts
	dataTypes map[types.Type]types.Type
	params    [][]*variable // by function: as they were declared
}

func (s *shader) isHandle(typ types.Type) bool {
	if !typ.IsStruct() {
		return typ.IsOpaque()
	}
	storage := s.Types.Struct(typ).Block.Storage
	return storage == types.Uniform || storage == types.Buffer
}

// isCompound reports whether a type has handles within it.
func (s *shader) isCompound(typ types.Type) bool {
	return !s.isHandle(typ) && (s.Types.Holds(typ, types.HoldsOpaque) || s.isHandle(s.Types.Base(typ)))
}

func isParameter(v *variable) bool {
	return v.Storage >= types.ParamIn && v.Storage <= types.ParamInOut
}

func (s *shader) needsSplitting(v *variable) bool {
	return v.Type.Kind() >= types.KindArray && (isParameter(v) || v.Storage == types.Uniform || v.Storage == types.Buffer) &&
		s.isCompound(v.Type) && !s.isHandle(s.Types.Element(v.Type))
}

func (s *shader) splitHandles() {
	if !slices.ContainsFunc(s.Variables, s.needsSplitting) {
		return
	}
	sp := splitter{shader: s, parts: map[*variable]*parts{}, dataTypes: map[types.Type]types.Type{}}
	s.Globals = sp.splitEach(s.Globals, s.needsSplitting)
	for _, f := range s.Functions {
		sp.params = append(sp.params, f.Params)
		f.Params = sp.splitEach(f.Params, sp.takesParts)
	}
	if s.List.Errors > 0 {
		return
	}
	s.eachStatement(func(statement *program.Stmt) {
		if statement.Kind == program.Evaluate {
			statement.Expr = sp.unused(statement.Expr)
		}
	})
	s.rewrite(sp.replace)
}

// takesParts holds for a plain array of handles too, because it may be given a part of a flat one.
func (sp *splitter) takesParts(param *variable) bool {
	return sp.isCompound(param.Type) && sp.Types.Base(param.Type).Kind() != types.KindHandle
}

// splitEach returns the list with the parts of each chosen variable in its place.
func (sp *splitter) splitEach(list []*variable, chosen func(*variable) bool) (result []*variable) {
	for _, v := range list {
		if !chosen(v) {
			result = append(result, v)
			continue
		}
		p := sp.split(v)
		if p.data != nil {
			result = append(result, p.data)
		}
		for _, array := range p.handles {
			if result = append(result, array.variable); array.start != nil {
				result = append(result, array.start)
			}
		}
	}
	return result
}

func (sp *splitter) split(v *variable) *parts {
	p := new(parts)
	sp.parts[v] = p
	if typ := sp.dataType(v.Type); typ != types.Invalid {
		data := *v
		data.Type = typ
		p.data = sp.add(data)
	}
	if sp.addHandles(p, *v, 1, false); len(p.handles) > maxHandlePaths {
		sp.List.Errorf(v.Pos, "'%s' would become more than %d separate resources", v.Name, maxHandlePaths)
	} else if sp.Types.Holds(v.Type, types.HoldsSpecSized) {
		sp.List.Errorf(v.Pos, "Vulkan has no nested arrays of resources, and '%s' cannot be flattened before it is specialized", v.Name)
	}
	return p
}

// addHandles adds the flat arrays for a variable or a member of one, of which there are count.
func (sp *splitter) addHandles(p *parts, v variable, count uint32, inArray bool) {
	unsized := sp.Types.IsUnsized(v.Type)
	count, inArray = count*sp.Types.Elements(v.Type), inArray || v.Type.IsArray()
	if v.Type = sp.Types.Base(v.Type); !sp.isHandle(v.Type) {
		for _, m := range sp.Members(v.Type) {
			if sp.Types.Holds(m.Type, types.HoldsOpaque) && len(p.handles) <= maxHandlePaths {
				member := v
				member.Name, member.Type, member.Precision, member.Flags = v.Name+"."+m.Name, m.Type, m.Precision, v.Flags|m.Flags
				member.Layout = slices.Concat(without(v.Layout, types.Binding), m.Layout)
				sp.addHandles(p, member, count, inArray)
			}
		}
		return
	}
	array := flatArray{count: count}
	if unsized {
		v.Type = sp.Types.ArrayOf(v.Type, types.Size{})
	} else if inArray {
		v.Type = sp.Types.ArrayOf(v.Type, types.Size{Value: count})
	}
	if array.variable = sp.add(v); inArray && isParameter(&v) {
		array.start = sp.add(variable{Pos: v.Pos, Type: types.Int, Qualifiers: types.Qualifiers{Storage: types.ParamIn}})
	}
	p.handles = append(p.handles, array)
}

// dataType returns a type without its handles, or Invalid if nothing is left.
func (sp *splitter) dataType(typ types.Type) types.Type {
	switch known, found := sp.dataTypes[typ]; {
	case found:
		return known
	case sp.isHandle(typ):
		return types.Invalid
	case !sp.isCompound(typ):
		return typ
	case typ.IsArray():
		return sp.Types.ArrayOf(sp.dataType(sp.Types.Element(typ)), sp.Types.Length(typ))
	}
	old := sp.Types.Struct(typ)
	data := &types.Struct{Name: old.Name, Pos: old.Pos}
	for _, m := range old.Members {
		if m.Type = sp.dataType(m.Type); m.Type != types.Invalid {
			data.Members = append(data.Members, m)
		}
	}
	if sp.dataTypes[typ] = types.Invalid; data.Members != nil {
		sp.dataTypes[typ] = sp.Types.NewStruct(data)
	}
	return sp.dataTypes[typ]
}

// paths returns how many flat arrays a type becomes.
func (sp *splitter) paths(typ types.Type) (count int) {
	if typ = sp.Types.Base(typ); sp.isHandle(typ) {
		return 1
	} else if sp.isCompound(typ) {
		for _, m := range sp.Members(typ) {
			count += sp.paths(m.Type)
		}
	}
	return count
}

// root returns the variable that x is, or is a part of, or else nil.
func (s *shader) root(x expr) *variable {
	for x.IsAccess() {
		x = *s.Operand(&x, 0)
	}
	if x.Kind != program.Var {
		return nil
	}
	return s.Variables[x.Ref]
}

func (sp *splitter) replace(x expr) expr {
	switch {
	case x.Kind == program.Call && slices.ContainsFunc(sp.params[x.Ref], sp.takesParts):
		return sp.passParts(x)
	case x.Kind == program.Sequence:
		return sp.Node(x, sp.unused(*sp.Operand(&x, 0)), *sp.Operand(&x, 1))
	case !x.IsAccess() || sp.isCompound(x.Type) || !sp.isCompound(sp.Operand(&x, 0).Type) || sp.parts[sp.root(x)] == nil:
		return x
	case sp.isHandle(x.Type):
		selected := sp.selection(x)
		return sp.handle(&selected, selected.handles[0], x)
	}
	return sp.selection(x).data
}

// unused returns what is left to evaluate of an expression whose value is not wanted. A
// variable that has been taken apart has no value, so only its indexes are.
func (sp *splitter) unused(x expr) expr {
	if sp.parts[sp.root(x)] == nil {
		return x
	}
	rest := sp.integer(0)
	for ; x.IsAccess(); x = *sp.Operand(&x, 0) {
		if x.Kind == program.Index {
			rest = sp.sequence(*sp.Operand(&x, 1), rest)
		}
	}
	return rest
}

func (sp *splitter) selection(x expr) selection {
	if x.Kind == program.Var {
		v := sp.Variables[x.Ref]
		whole := selection{typ: v.Type, number: sp.integer(0), of: 1, handles: []flatArray{{variable: v, count: sp.Types.Elements(v.Type)}}}
		if p := sp.parts[v]; p != nil {
			if whole.handles = p.handles; p.data != nil {
				whole.data = named(p.data, x.Pos)
			}
		}
		return whole
	}
	selected := sp.selection(*sp.Operand(&x, 0))
	if x.Kind == program.Member {
		sp.selectMember(&selected, int(x.Ref))
		return selected
	}
	index, length := *sp.Operand(&x, 1), max(sp.Types.Length(selected.typ).Value, 1)
	selected.typ, selected.number, selected.of = sp.Types.Element(selected.typ), sp.scaled(selected.number, length, index), selected.of*length
	if selected.data.Kind != program.NoExpr {
		selected.data = sp.element(selected.data, index)
	}
	return selected
}

func (sp *splitter) selectMember(selected *selection, n int) {
	members, dataIndex := sp.Members(selected.typ), 0
	for _, before := range members[:n] {
		if selected.handles = selected.handles[sp.paths(before.Type):]; sp.dataType(before.Type) != types.Invalid {
			dataIndex++
		}
	}
	selected.typ = members[n].Type
	if selected.handles = selected.handles[:sp.paths(selected.typ)]; sp.dataType(selected.typ) == types.Invalid {
		selected.data = expr{}
	} else {
		selected.data = sp.member(selected.data, dataIndex)
	}
}

// firstIndex returns where the selection's handles begin in one of its arrays.
func (sp *splitter) firstIndex(selected *selection, array flatArray) expr {
	start := sp.integer(0)
	if array.start != nil {
		start = named(array.start, array.Pos)
	}
	return sp.scaled(selected.number, array.count/selected.of, start)
}

// handle returns the selection's only handle in one of its arrays.
func (sp *splitter) handle(selected *selection, array flatArray, at expr) expr {
	if !array.Type.IsArray() {
		return named(array.variable, at.Pos)
	}
	return sp.element(named(array.variable, at.Pos), sp.firstIndex(selected, array))
}

func (sp *splitter) passParts(call expr) expr {
	var args []expr
	for i, param := range sp.params[call.Ref] {
		switch arg := *sp.Operand(&call, i); {
		case !sp.takesParts(param):
			args = append(args, arg)
		case sp.root(arg) == nil:
			sp.List.Errorf(arg.Pos, "Vulkan cannot choose among resources as it runs, so this argument must be a variable or a part of one")
		default:
			first, again := arg, arg
			if arg.Traits&program.Effects != 0 {
				first, again = sp.evaluatedOnce(arg)
			}
			each := sp.partsOf(again, sp.parts[param])
			each[0] = sp.partsOf(first, sp.parts[param])[0]
			args = append(args, slices.Concat(each...)...)
		}
	}
	return sp.Node(call, args...)
}

// partsOf returns the arguments for each part of a parameter. Each part evaluates every index in arg once.
func (sp *splitter) partsOf(arg expr, param *parts) (args [][]expr) {
	selected := sp.selection(arg)
	if param.data != nil {
		args = append(args, []expr{selected.data})
	}
	for i, array := range selected.handles {
		if param.handles[i].start == nil {
			args = append(args, []expr{sp.handle(&selected, array, arg)})
		} else {
			args = append(args, []expr{named(array.variable, arg.Pos), sp.firstIndex(&selected, array)})
		}
	}
	return args
}

// evaluatedOnce returns a form of x that keeps its indexes, and one that uses them again without their effects.
// An index with no effect of its own is kept too, because a later one may change what it reads.
func (s *shader) evaluatedOnce(x expr) (first, again expr) {
	if x.Kind == program.Var {
		return x, x
	}
	first, again = s.evaluatedOnce(*s.Operand(&x, 0))
	if x.Traits &^= program.Effects; x.Kind == program.Member {
		return s.Node(x, first), s.Node(x, again)
	}
	index := *s.Operand(&x, 1)
	if index.Kind == program.Constant {
		return s.Node(x, first, index), s.Node(x, again, index)
	}
	kept := s.temporary(index.Type, index.Pos)
	return s.Node(x, first, s.assign(kept, index)), s.Node(x, again, kept)
}
