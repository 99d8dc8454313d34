package emit

import (
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// instance is a function in the module. One in GLSL has several if it is given handles
// that differ in SPIR-V, as images of different formats do.
type instance struct {
	id       ir.ID
	function *program.Function
	handles  []handle // for each parameter that is one
	next     int32
}

// handle says how an opaque argument is declared.
type handle struct {
	pointer ir.ID // its type; that of an array may differ from the parameter's in length
	form    form
}

// isHandle reports whether a parameter is passed as a pointer to the argument itself.
func (e *Emitter) isHandle(param *program.Variable) bool {
	return param.Type.Kind() > types.KindNumeric && e.p.Types.Holds(param.Type, types.HoldsOpaque)
}

func (e *Emitter) takesHandles(f *program.Function) bool {
	return slices.ContainsFunc(f.Params, e.isHandle)
}

// isCopied reports whether a parameter is passed as a pointer to a copy, which is copied back.
func isCopied(param *program.Variable) bool {
	return param.Storage != types.ParamIn || param.Flags.Has(types.ByReference)
}

// instanceOf returns the function's id, and queues it to be emitted if it is new.
func (e *Emitter) instanceOf(f *program.Function, handles []handle) ir.ID {
	for at := e.firstOf[f.Index]; at != 0; at = e.instances[at-1].next {
		if slices.Equal(e.instances[at-1].handles, handles) {
			return e.instances[at-1].id
		}
	}
	id := e.Reserve()
	e.instances = append(e.instances, instance{id, f, slices.Clone(handles), e.firstOf[f.Index]})
	e.firstOf[f.Index] = int32(len(e.instances))
	return id
}

func (e *Emitter) functionType(in instance) ir.ID {
	mark, handles := e.gather(), in.handles
	e.push(e.typeOf(in.function.Result))
	for _, param := range in.function.Params {
		switch {
		case e.isDropped(param.Type):
		case e.isHandle(param) && len(handles) > 0:
			e.push(handles[0].pointer)
			handles = handles[1:]
		case isCopied(param):
			e.push(e.Pointer(grammar.StorageClassFunction, e.typeOf(param.Type)))
		default:
			e.push(e.typeOf(param.Type))
		}
	}
	return e.Intern(grammar.OpTypeFunction, 0, e.take(mark)...)
}

func (e *Emitter) emitFunction(in instance) {
	f := in.function
	if f.Skipped {
		panic("the body of " + f.Name + " was skipped, and is called")
	}
	e.function, e.At = f, f.Pos
	typ := e.functionType(in)
	e.Begin(in.id, typ, f.Control)
	e.Name(in.id, f.Name)
	if f.Precision.IsRelaxed() {
		e.Decorate(in.id, grammar.DecorationRelaxedPrecision)
	}
	if !f.Defined {
		e.linkage(in, grammar.LinkageTypeImport)
	} else if e.options.Library && len(in.handles) == 0 {
		e.linkage(in, grammar.LinkageTypeExport)
	}
	if e.declareParams(in, typ); f.Defined {
		e.Start(e.NewLabel())
		e.join()
		e.describeFunction(in)
		e.copyParams(f)
		e.describeParams(f)
		if f == e.p.Main {
			e.initializeGlobals()
		}
		e.statement(&f.Body)
		e.fallOffTheEnd(f)
	}
	e.End()
}

func (e *Emitter) linkage(in instance, kind grammar.LinkageType) {
	e.Decorate(in.id, grammar.DecorationLinkageAttributes, append(ir.AppendText(nil, in.function.Name), ir.Word(kind))...)
}

// sortDeclarationsFirst puts the functions that have no body before the others, as SPIR-V requires.
func (e *Emitter) sortDeclarationsFirst() {
	if slices.ContainsFunc(e.Functions, func(f *ir.Function) bool { return len(f.Blocks) == 0 }) {
		slices.SortStableFunc(e.Functions, func(a, b *ir.Function) int { return min(len(a.Blocks), 1) - min(len(b.Blocks), 1) })
	}
}

func (e *Emitter) declareParams(in instance, functionType ir.ID) {
	handles := in.handles
	count := 0
	for _, param := range in.function.Params {
		if e.isDropped(param.Type) {
			continue
		}
		count++
		state := variable{id: e.Param(e.Arg(functionType, count)), isValue: !isCopied(param)}
		if e.isHandle(param) && len(handles) > 0 {
			state.isValue, state.form, handles = false, handles[0].form, handles[1:]
		}
		if e.variables[param.Index] = state; param.Name != "" {
			e.Name(state.id, param.Name)
		}
		if param.Precision.IsRelaxed() {
			e.Decorate(state.id, grammar.DecorationRelaxedPrecision)
		}
		if e.decorateAliasing(state.id, param.Type, param.Flags); e.isHandle(param) {
			e.decorateCoherence(state.id, param.Flags)
		}
	}
}

// copyParams gives a variable to each parameter that came as a value and needs one.
func (e *Emitter) copyParams(f *program.Function) {
	for _, param := range f.Params {
		if state := &e.variables[param.Index]; state.isValue && !e.staysValue(param) {
			value := state.id
			*state = variable{id: e.local(param)}
			if e.Store(state.id, value); e.tracks(param) {
				e.learn(state, value)
			} else if param.Flags.Has(types.Precise) {
				e.markPrecise(value)
			}
		}
	}
}

// staysValue reports whether a parameter or an initialized local can do without a variable.
func (e *Emitter) staysValue(v *program.Variable) bool {
	switch {
	case v.Uses&(program.Written|program.Addressed) != 0 || v.Flags.Has(types.Precise) || e.options.KeepVariables:
		return false
	case v.Type.IsNumeric():
		return true
	}
	return !v.Type.IsCooperative() && !e.p.Types.Holds(v.Type, types.HoldsArray|types.HoldsPrecise) // an index would copy it each time
}

// initializeGlobals runs the initializers that are not constant.
func (e *Emitter) initializeGlobals() {
	for _, v := range e.p.Globals {
		if v.Storage == types.Global && v.Init.Kind != program.NoExpr && !v.Init.IsConstantOrSpec() {
			e.initialize(v)
		}
	}
}

func (e *Emitter) initialize(v *program.Variable) {
	value := e.value(&v.Init)
	var p place
	e.At = v.Pos
	e.locateVariable(v, &p)
	e.store(&p, value)
}

func (e *Emitter) fallOffTheEnd(f *program.Function) {
	switch e.At = f.End; {
	case e.Current() == 0:
	case f.Result == types.Void:
		e.Emit(grammar.OpReturn, 0)
	case e.p.Rules == dialect.Relaxed:
		e.Emit(grammar.OpReturnValue, 0, e.Null(e.typeOf(f.Result)))
	default:
		e.Emit(grammar.OpReturnValue, 0, e.Undef(e.typeOf(f.Result)))
	}
}
