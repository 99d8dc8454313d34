package emit

import (
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (e *Emitter) stageVariable(class grammar.StorageClass, typ ir.ID, name string) ir.ID {
	id := e.addVariable(class, typ)
	e.b.Name(id, name)
	e.b.SetPos(id, e.b.At)
	e.entries.variables = append(e.entries.variables, id)
	return id
}

func (e *Emitter) builtinVariable(class grammar.StorageClass, kind grammar.BuiltIn, name string, t types.Type) ir.ID {
	typ := e.typeOf(t)
	if kind == grammar.BuiltInSampleMask {
		typ = e.b.Intern(grammar.OpTypeArray, 0, typ, e.uint(1))
	}
	id := e.stageVariable(class, typ, name)
	e.b.Decorate(id, grammar.DecorationBuiltIn, ir.Word(kind))
	if class == grammar.StorageClassInput && e.entries.stage == front.Fragment && t.IsInt() {
		e.b.Decorate(id, grammar.DecorationFlat)
	}
	return id
}

// loadBuiltin reads a built-in input, which an entry point may declare only once.
func (e *Emitter) loadBuiltin(kind grammar.BuiltIn) ir.ID {
	for _, declared := range e.entries.builtins {
		if declared.kind == kind {
			return e.b.Load(declared.variable)
		}
	}
	row := &builtin.Values[builtin.Position]
	for i := range builtin.Values {
		if builtin.Values[i].SPIRV == kind { // the last is not one that is computed from it
			row = &builtin.Values[i]
		}
	}
	variable := e.builtinVariable(grammar.StorageClassInput, kind, row.Name, types.Vector(row.Scalar, row.Length))
	e.entries.builtins = append(e.entries.builtins, builtinInput{kind, variable})
	return e.b.Load(variable)
}

// input declares and reads an input of the stage.
func (e *Emitter) input(decl syntax.ID) ir.ID {
	value := e.AttributesOf(decl).Builtin
	row := &builtin.Values[value]
	switch {
	case value == 0:
		return e.b.Load(e.located(grammar.StorageClassInput, decl, e.NameOf(decl)))
	case value == builtin.Position:
		return e.loadBuiltin(grammar.BuiltInFragCoord)
	case value == builtin.SampleMask:
		return e.b.Extract(e.loadBuiltin(row.SPIRV), 0)
	case value == builtin.GlobalIndex || value == builtin.WorkgroupIndex:
		return e.linearIndex(value)
	case row.Needs == builtin.Subgroups:
		e.needSubgroups(decl, row.Name)
	}
	return e.loadBuiltin(row.SPIRV)
}

// output declares an output of the stage.
func (e *Emitter) output(decl syntax.ID) ir.ID {
	a, name := e.AttributesOf(decl), e.NameOf(decl)
	if e.at(decl); a.Builtin == 0 {
		if name == "" {
			name = "result"
		}
		return e.located(grammar.StorageClassOutput, decl, name)
	}
	row := &builtin.Values[a.Builtin]
	id := e.builtinVariable(grammar.StorageClassOutput, row.SPIRV, row.Name, e.Info(decl).Type)
	if a.Has(program.Invariant) {
		e.b.Decorate(id, grammar.DecorationInvariant)
	}
	if a.Builtin == builtin.FragDepth {
		e.mode(grammar.ExecutionModeDepthReplacing)
	}
	switch a.Depth {
	case program.LessDepth:
		e.mode(grammar.ExecutionModeDepthLess)
	case program.GreaterDepth:
		e.mode(grammar.ExecutionModeDepthGreater)
	}
	return id
}

// located declares an input or an output that has a location.
func (e *Emitter) located(class grammar.StorageClass, decl syntax.ID, name string) ir.ID {
	a, id := e.AttributesOf(decl), e.stageVariable(class, e.typeOf(e.Info(decl).Type), name)
	e.b.Decorate(id, grammar.DecorationLocation, ir.Word(a.Numbers[program.Location]))
	if a.Has(program.BlendSrc) {
		e.b.Decorate(id, grammar.DecorationIndex, ir.Word(a.Numbers[program.BlendSrc]))
	}
	if betweenStages := (class == grammar.StorageClassOutput) == (e.entries.stage == front.Vertex); !betweenStages {
		return id
	}
	switch a.Interpolation {
	case program.Flat:
		e.b.Decorate(id, grammar.DecorationFlat)
	case program.Linear:
		e.b.Decorate(id, grammar.DecorationNoPerspective)
	}
	switch a.Sampling {
	case program.Centroid:
		e.b.Decorate(id, grammar.DecorationCentroid)
	case program.Sample:
		e.b.Decorate(id, grammar.DecorationSample)
	}
	return id
}

// storeOutputs writes what an entry point returns.
func (e *Emitter) storeOutputs(result ir.ID, t types.Type) {
	for i, variable := range e.entries.outputs {
		value := result
		if t.Kind() == types.Struct {
			value = build.Part(e.b, result, i)
		}
		if typ := e.b.Type(value); typ != e.b.Pointee(e.b.Type(variable)) { // the sample mask is an array
			variable = e.chain(variable, typ, e.uint(0))
		}
		e.b.Store(variable, value)
	}
}
