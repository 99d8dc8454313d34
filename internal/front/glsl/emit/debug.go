package emit

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// DebugSource asks for source-level debug information, and says what the source is.
type DebugSource struct {
	Files    *diag.Files // nil for no such information
	Main     string      // the name of the file that includes the others
	WithText bool
}

// debugTypeKey is a type as it lies in memory, which decides its members' offsets.
type debugTypeKey struct {
	typ types.Type
	types.Arrangement
}

// describeFunction describes the function whose body has just been started, and its parameters.
func (e *Emitter) describeFunction(in instance) {
	if e.debug == nil {
		return
	}
	f := in.function
	var params []build.DebugType
	for _, param := range f.Params {
		params = append(params, e.debugType(param.Type, types.Arrangement{}))
	}
	signature := e.debug.FunctionType(e.debugType(f.Result, types.Arrangement{}), params...)
	e.debug.Function(build.DebugFunction{ID: in.id, Name: f.Name, Pos: f.Pos, Type: signature})
}

func (e *Emitter) describeParams(f *program.Function) {
	for i := 0; i < len(f.Params) && e.debug != nil; i++ {
		described := e.debugVariable(f.Params[i])
		described.Parameter = i + 1
		e.debug.Local(described)
	}
}

// describeLocal describes a local that has just been declared. It may get its OpVariable later.
func (e *Emitter) describeLocal(v *program.Variable) {
	if e.debug != nil {
		e.variables[v.Index].described = e.debug.Local(e.debugVariable(v))
	}
}

// describeGlobals describes what the shader declares, used or not, and the built-ins that it uses.
func (e *Emitter) describeGlobals() {
	for i := 0; i < len(e.p.Globals) && e.debug != nil; i++ {
		v := e.p.Globals[i]
		if (v.Name != "" || e.p.Block(v) != nil) && (v.Builtin == nil || e.variables[v.Index].id != 0) {
			e.debug.Global(e.debugVariable(v))
		}
	}
}

func (e *Emitter) debugVariable(v *program.Variable) build.DebugVariable {
	id := e.variables[v.Index].id
	if id == 0 && v.IsConstant() && e.isFreeConstant(&v.Init) {
		id = e.constantOf(&v.Init)
	}
	return build.DebugVariable{ID: id, Name: v.Name, Pos: v.Pos, Type: e.debugType(e.storedBuiltin(v), types.Arrangement{})}
}

// isFreeConstant reports whether a constant that the code may not use can be declared at no cost:
// it is small, and its type asks nothing of the device.
func (e *Emitter) isFreeConstant(x *expr) bool {
	const mostComponents = 256
	plain := types.Holding(eval.Bool, eval.Int32, eval.Uint32, eval.Float32) | types.HoldsMatrix | types.HoldsArray | types.HoldsStruct
	summary := e.p.Types.Summary(x.Type)
	return x.Kind == program.Constant && summary.Content&^plain == 0 && summary.Components <= mostComponents
}

// debugType describes a type as the source has it. A bool in a block is still a bool.
func (e *Emitter) debugType(typ types.Type, a types.Arrangement) build.DebugType {
	if e.p.Types.IsBlock(typ) {
		a = e.p.Types.Struct(typ).Block.Arrangement()
	}
	key := debugTypeKey{typ, a}
	described, begun := e.debugTypes[key]
	switch {
	case described != 0:
		return described
	case begun && typ.IsStruct(): // a member has led back here, through a reference
		s := e.p.Types.Struct(typ)
		return e.debug.IncompleteType(s.Name, s.Pos)
	}
	e.debugTypes[key] = 0
	described = e.newDebugType(typ, a)
	e.debugTypes[key] = described
	return described
}

func (e *Emitter) newDebugType(typ types.Type, a types.Arrangement) build.DebugType {
	table := &e.p.Types
	switch kind := typ.Kind(); {
	case typ == types.Void:
		return e.debug.VoidType()
	case typ.IsScalar():
		return e.debug.ScalarType(table.Name(typ), typ.Scalar())
	case typ.IsMatrix():
		return e.debug.MatrixType(e.debugType(table.Element(typ), a), typ.Columns())
	case typ.IsVector():
		return e.debug.VectorType(e.debugType(table.Element(typ), a), typ.Rows())
	case typ.IsArray() || kind == types.KindLongVector:
		return e.debug.ArrayType(e.debugType(table.Element(typ), a), e.debugLength(table.Length(typ)))
	case typ.IsStruct():
		return e.debugStruct(typ, a)
	case kind == types.KindReference && !table.Reference(typ).Descriptor && table.Reference(typ).Block != types.Invalid:
		return e.debug.PointerType(e.debugType(table.Reference(typ).Block, a), grammar.StorageClassPhysicalStorageBuffer)
	}
	return e.debug.OpaqueType(table.Name(typ))
}

func (e *Emitter) debugLength(length types.Size) ir.ID {
	if length.Spec != 0 {
		return e.constantOf(&e.p.Specs[length.Spec])
	}
	return e.ConstUint(length.Value)
}

// debugStruct gives the members of a struct that has no layout the offsets that packing them would.
func (e *Emitter) debugStruct(typ types.Type, a types.Arrangement) build.DebugType {
	s, placed := e.p.Types.Struct(typ), a
	if placed.Rules == layout.None {
		placed.Rules = layout.Scalar
	}
	offsets, members := e.p.Types.StructLayout(typ, placed).Offsets, make([]build.DebugMember, len(s.Members))
	for i := range s.Members {
		member := &s.Members[i]
		extent, _ := e.p.Types.Extent(member.Type, placed.Of(member))
		members[i] = build.DebugMember{Name: member.Name, Pos: member.Pos, Type: e.debugType(member.Type, a.Of(member)), Offset: offsets[i], Size: extent.Size}
	}
	return e.debug.StructType(s.Name, s.Pos, members)
}
