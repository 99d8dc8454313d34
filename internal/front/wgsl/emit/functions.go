package emit

import (
	"encoding/binary"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// SPIR-V can pass a pointer only to a whole local variable. So a function that takes pointers,
// textures or samplers is made once for each way of calling it: the module-scope variables and
// the members on each path are built in, and only local variables and indexes are passed.

// instance is one function of the module.
type instance struct {
	id     ir.ID
	decl   syntax.ID       // a function, or an override whose value it computes
	passed []placeArgument // one for each parameter that is a pointer or a handle; nil if each points to a whole local
}

// placeArgument is what an instance knows about an argument that is a place.
type placeArgument struct {
	global syntax.ID
	typ    types.Type // of the variable
	path   []step     // in which a step with an index gets that from a parameter
}

type functions struct {
	queue   []instance
	plain   []ir.ID // by function: its instance for which every pointer leads to a whole local
	special map[string]ir.ID
	key     []byte
	helpers map[helperKey]ir.ID
	imports bool
	current syntax.ID
}

func (f *functions) reset(p *program.Program) {
	f.queue, f.plain, f.imports = f.queue[:0], ir.Zeroed(f.plain, len(p.Functions)), false
	clear(f.special)
	clear(f.helpers)
}

// helperKey names something that the source does not declare, and that a module needs once.
type helperKey struct {
	kind helperKind
	typ  types.Type
	id   ir.ID
}

type helperKind uint8

const (
	columnsStruct helperKind = iota
	constantTable
	overrideFunction
)

func (e *Emitter) once(key helperKey, create func() ir.ID) ir.ID {
	if e.functions.helpers[key] == 0 {
		if e.functions.helpers == nil {
			e.functions.helpers = map[helperKey]ir.ID{}
		}
		e.functions.helpers[key] = create()
	}
	return e.functions.helpers[key]
}

// isTooLarge stops the few things that can make a module grow faster than its source: instances,
// and copies of deeply nested structs.
func (e *Emitter) isTooLarge() bool {
	const spare, perNode = 1 << 17, 32
	if e.b.Len() < spare+perNode*len(e.Nodes) {
		return false
	}
	if e.unit.Messages.Errors == 0 {
		e.errorf(e.functions.current, "the module grows too large in '%s': a function is made once for each variable that it is given, "+
			"and a struct in a buffer is copied member by member", e.NameOf(e.functions.current))
	}
	return true
}

func (e *Emitter) enqueue(decl syntax.ID, passed []placeArgument) ir.ID {
	id := e.b.Reserve()
	e.functions.queue = append(e.functions.queue, instance{id, decl, passed})
	return id
}

func (e *Emitter) plainInstance(f *program.Function) ir.ID {
	id := &e.functions.plain[e.Info(f.Decl).Index]
	if *id == 0 {
		*id = e.enqueue(f.Decl, nil)
	}
	return *id
}

func (e *Emitter) instance(f *program.Function, places []place) ir.ID {
	key, special := binary.AppendUvarint(e.functions.key[:0], uint64(f.Decl)), false
	for _, p := range places {
		r, path := e.memory.roots[p.root], e.memory.path(p)
		special = special || r.global != 0 || len(path) > 0
		for _, n := range [...]uint64{uint64(r.global), uint64(r.typ), uint64(len(path))} {
			key = binary.AppendUvarint(key, n)
		}
		for _, s := range path {
			key = binary.AppendUvarint(key, uint64(s.number))
		}
	}
	if e.functions.key = key; !special {
		return e.plainInstance(f)
	}
	if id := e.functions.special[string(key)]; id != 0 {
		return id
	}
	var passed []placeArgument
	for _, p := range places {
		r := e.memory.roots[p.root]
		passed = append(passed, placeArgument{r.global, r.typ, append([]step(nil), e.memory.path(p)...)})
	}
	if e.functions.special == nil {
		e.functions.special = map[string]ir.ID{}
	}
	e.functions.special[string(key)] = e.enqueue(f.Decl, passed)
	return e.functions.special[string(key)]
}

func isPlace(t types.Type) bool { return t.Kind() == types.Pointer || t.IsHandle() }

func (e *Emitter) callDeclared(call syntax.ID, f *program.Function) ir.ID {
	if e.Node(f.Decl).C == 0 {
		return e.callImported(call, f)
	}
	mark, places := len(e.words), make([]place, 0, 4)
	e.push(0) // for the function
	for arg := range e.List(e.Node(call).B) {
		if isPlace(e.Info(arg).Type) {
			places = append(places, e.pass(e.place(arg)))
		} else {
			e.push(e.value(arg))
		}
	}
	e.words[mark] = e.instance(f, places)
	return e.finishCall(call, f, mark)
}

func (e *Emitter) finishCall(call syntax.ID, f *program.Function, mark int) ir.ID {
	if len(e.words)-mark-1 > maxArguments {
		e.errorf(call, "with the indexes in its pointers, this call passes more than %d values", maxArguments)
	}
	result := e.typeOf(f.Result)
	e.at(call)
	return e.b.Emit(grammar.OpFunctionCall, result, e.pop(mark)...)
}

const maxArguments = 255

// pass pushes the arguments that stand for a place. In the place that it returns, every step
// but those to members has an index.
func (e *Emitter) pass(p place) place {
	r, passed := e.memory.roots[p.root], place{root: p.root}
	if r.global == 0 {
		e.push(r.variable)
	}
	t := r.typ
	for _, s := range e.memory.path(p) {
		if t.Kind() != types.Struct {
			s = step{index: build.Convert(e.b, e.indexOf(s), e.typeOf(types.U32))}
			e.push(s.index)
		}
		t, passed = e.Types.Part(t, int(s.number)), e.memory.extend(passed, s)
	}
	return passed
}

// nextArgument takes what is known about the next parameter that is a place.
func (e *Emitter) nextArgument(param syntax.ID, passed *[]placeArgument) placeArgument {
	if *passed == nil {
		return placeArgument{typ: e.Types.Elem(e.Info(param).Type)}
	}
	next := (*passed)[0]
	*passed = (*passed)[1:]
	return next
}

func (e *Emitter) signature(f *program.Function, passed []placeArgument) ir.ID {
	mark := len(e.words)
	e.push(e.typeOf(f.Result))
	for param := range e.List(e.Node(f.Decl).A) {
		if t := e.Info(param).Type; !isPlace(t) {
			e.push(e.typeOf(t))
			continue
		}
		arg := e.nextArgument(param, &passed)
		if arg.global == 0 {
			e.push(e.b.Pointer(grammar.StorageClassFunction, e.typeOf(arg.typ)))
		}
		for _, s := range arg.path {
			if s.index != 0 {
				e.push(e.typeOf(types.U32))
			}
		}
	}
	return e.b.Intern(grammar.OpTypeFunction, 0, e.pop(mark)...)
}

// begin starts a function, which has no block yet.
func (e *Emitter) begin(in instance, signature ir.ID) {
	e.at(in.decl)
	e.b.Begin(in.id, signature, 0)
	e.b.Name(in.id, e.NameOf(in.decl))
}

func (e *Emitter) openBody(in instance) {
	e.debug.Function(build.DebugFunction{ID: in.id, Name: e.NameOf(in.decl), Pos: e.pos(in.decl)})
	e.b.Start(e.b.NewLabel())
}

func (e *Emitter) define(in instance) {
	e.memory.beginFunction()
	if e.functions.current = in.decl; e.isTooLarge() {
		return
	}
	if e.Kind(in.decl) == syntax.Override {
		e.defineOverride(in)
		return
	}
	f, n := e.Function(in.decl), e.Node(in.decl)
	switch {
	case n.C == 0:
		e.declareImport(in, f)
		return
	case f.Stage != front.NoStage:
		e.beginEntryPoint(in, f)
	default:
		e.begin(in, e.signature(f, in.passed))
		e.openBody(in)
		e.declareParams(n.A, in.passed)
	}
	if e.statements(e.Node(n.C).A); e.b.Current() != 0 {
		if e.b.At = n.End - 1; f.Result == types.Void {
			e.b.Emit(grammar.OpReturn, 0)
		} else {
			e.b.Emit(grammar.OpUnreachable, 0)
		}
	}
	e.b.End()
}

func (e *Emitter) declareParams(first syntax.ID, passed []placeArgument) {
	number := 0
	for param := range e.List(first) {
		number++
		if t := e.Info(param).Type; !isPlace(t) {
			e.bindValue(param, e.named(e.b.Param(e.typeOf(t)), param), number)
			continue
		}
		var p place
		arg := e.nextArgument(param, &passed)
		if arg.global != 0 {
			p = e.global(arg.global)
		} else {
			variable := e.named(e.b.Param(e.b.Pointer(grammar.StorageClassFunction, e.typeOf(arg.typ))), param)
			if p = e.whole(variable, arg.typ); len(arg.path) == 0 {
				e.describeLocal(variable, param, number)
			}
		}
		for _, s := range arg.path {
			if s.index != 0 {
				s.index = e.b.Param(e.typeOf(types.U32))
			}
			p = e.memory.extend(p, s)
		}
		e.bindPlace(param, p)
	}
}

// bindValue gives a let or a parameter its value. One that has a computed index is put in memory
// here, once, and not at each use.
func (e *Emitter) bindValue(decl syntax.ID, value ir.ID, parameter int) {
	e.describeLocal(value, decl, parameter)
	if info := e.Info(decl); info.Flags&program.Indexed != 0 {
		e.bindPlace(decl, e.whole(e.spill(value, info.Type), info.Type))
	} else {
		e.bound[decl] = value
	}
}

func (e *Emitter) describeLocal(id ir.ID, decl syntax.ID, parameter int) {
	if e.debug != nil {
		local := e.described(id, decl)
		local.Parameter = parameter
		e.debug.Local(local)
	}
}
