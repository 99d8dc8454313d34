package emit

import (
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// variable is what a variable of the program has become.
type variable struct {
	id      ir.ID
	isValue bool // id is its value, not a pointer to it
	reached bool // emitted code names it
	form    form

	known   ir.ID // its value, within that stretch
	stretch uint32

	described build.DebugLocal
}

var storageClasses = [types.NumStorages]grammar.StorageClass{
	types.Temporary: grammar.StorageClassFunction, types.Global: grammar.StorageClassPrivate,
	types.Input: grammar.StorageClassInput, types.Output: grammar.StorageClassOutput,
	types.Shared: grammar.StorageClassWorkgroup, types.TaskPayload: grammar.StorageClassTaskPayloadWorkgroupEXT,
	types.RayPayload: grammar.StorageClassRayPayloadKHR, types.RayPayloadIn: grammar.StorageClassIncomingRayPayloadKHR,
	types.CallableData: grammar.StorageClassCallableDataKHR, types.CallableDataIn: grammar.StorageClassIncomingCallableDataKHR,
	types.HitAttribute: grammar.StorageClassHitAttributeKHR, types.TileImage: grammar.StorageClassTileImageEXT,
	types.HitObjectAttribute:   grammar.StorageClassHitObjectAttributeEXT,
	types.HitObjectAttributeNV: grammar.StorageClassHitObjectAttributeNV,
}

var layoutClasses = [types.FirstStageLayout]grammar.StorageClass{
	types.PushConstant: grammar.StorageClassPushConstant,
	types.ShaderRecord: grammar.StorageClassShaderRecordBufferKHR, types.HitObjectRecord: grammar.StorageClassShaderRecordBufferKHR,
	types.TileAttachment: grammar.StorageClassTileAttachmentQCOM,
}

// storageClass returns the class of a variable whose type, without arrays, is base.
func (e *Emitter) storageClass(q *types.Qualifiers, base types.Type) grammar.StorageClass {
	switch q.Storage {
	case types.IntrinsicStorage:
		return q.SPIRV.Class
	case types.Uniform, types.Buffer:
	default:
		return storageClasses[q.Storage]
	}
	for _, item := range q.Layout {
		if item.ID < types.FirstStageLayout && layoutClasses[item.ID] != 0 {
			return layoutClasses[item.ID]
		}
	}
	switch {
	case q.Storage == types.Buffer && (e.Version >= grammar.V1_3 || e.memoryModel || q.Layout.Has(types.DescriptorHeap) ||
		e.p.Pragmas&(program.StorageBufferClass|program.VariablePointers) != 0 || e.p.Types.HasBeyondBufferBlocks()):
		return grammar.StorageClassStorageBuffer
	case q.Storage == types.Buffer || e.p.Types.IsBlock(base):
		return grammar.StorageClassUniform
	case base == types.AtomicCounter:
		return grammar.StorageClassAtomicCounter
	}
	return grammar.StorageClassUniformConstant
}

// declareGlobals declares what the host and other stages can see, whether it is used or not.
func (e *Emitter) declareGlobals() {
	e.assignLocations()
	if e.p.WorkgroupSize.IsSpec() && !e.options.Library {
		e.constantOf(&e.p.WorkgroupSize) // Vulkan wants it ahead of any cooperative matrix that spans the workgroup
	}
	if e.options.Library && e.p.UsesWorkgroupSize { // the linker holds kernels to it
		e.Decorate(e.constantOf(&e.p.WorkgroupSize), grammar.DecorationBuiltIn, ir.Word(grammar.BuiltInWorkgroupSize))
	}
	for _, v := range e.p.Globals {
		visible := v.Storage != types.Global && v.Storage != types.Shared && !v.Storage.IsHeap() && !e.isDropped(v.Type) || v.Layout.Has(types.ConstantID)
		if visible && (v.Builtin == nil || e.actsUnused(v)) && !v.Layout.Has(types.DescriptorHeap) && (!e.options.Library || v.Layout.Has(types.ConstantID)) {
			e.At = v.Pos
			e.variable(v)
		}
	}
}

// actsUnused reports whether a built-in has been redeclared with a layout that has an effect even
// if the shader never names it, as passthrough does.
func (e *Emitter) actsUnused(v *program.Variable) bool {
	acts := func(item types.LayoutItem) bool {
		return item.ID == types.Passthrough || item.ID == types.ViewportRelative || item.ID == types.SecondaryViewOffset || item.ID == types.XfbOffset
	}
	block := e.p.Block(v)
	if block == nil {
		return v.Builtin.Decoration != types.NoBuiltIn && slices.ContainsFunc(v.Layout, acts)
	}
	return slices.ContainsFunc(v.Layout, acts) || slices.ContainsFunc(block.Members, func(m types.Member) bool { return slices.ContainsFunc(m.Layout, acts) })
}

// isDropped reports whether the type is that of samplers, and textures have taken their job.
func (e *Emitter) isDropped(typ types.Type) bool {
	return e.options.CombineSamplers && e.p.Types.Base(typ).Kind() == types.KindSampler
}

// variable returns what v has become, and declares it if this is its first use.
func (e *Emitter) variable(v *program.Variable) *variable {
	state := &e.variables[v.Index]
	switch {
	case state.id != 0:
	case v.IsConstant():
		*state = variable{id: e.namedConstant(v), isValue: true}
	case v.Storage == types.Temporary:
		*state = variable{id: e.local(v), described: state.described}
		e.debug.Locate(state.described, state.id)
	default:
		state.form = formOf(v)
		state.id = e.global(v, state.form)
	}
	return state
}

func formOf(v *program.Variable) form {
	f := form{format: grammar.ImageFormat(v.Layout.Value(types.Format))}
	if v.Uses&program.Compared != 0 {
		f.use = compared
	}
	return f
}

func (e *Emitter) local(v *program.Variable) ir.ID {
	id := e.temporary(v.Type, v.Flags)
	if v.Name != "" {
		e.Name(id, v.Name)
	}
	if v.Precision.IsRelaxed() {
		e.Decorate(id, grammar.DecorationRelaxedPrecision)
	}
	return id
}

func (e *Emitter) temporary(typ types.Type, flags types.Flags) ir.ID {
	id := e.Local(e.typeOf(typ))
	e.decorateAliasing(id, typ, flags)
	return id
}

func (e *Emitter) global(v *program.Variable, f form) ir.ID {
	base := e.p.Types.Base(v.Type)
	class, q := e.storageClass(&v.Qualifiers, base), &v.Qualifiers
	pointer := e.Pointer(class, e.typeIn(e.storedBuiltin(v), f))
	if v.Builtin != nil {
		if twin := e.sameBuiltin(v, pointer); twin != 0 {
			return twin
		}
		q = e.builtinQualifiers(v)
	} else if class == grammar.StorageClassUniformConstant && base.IsStruct() && e.p.Rules != dialect.OpenGLSPIRV {
		e.errorf("Vulkan cannot have '%s': it has no structs that hold samplers or images", v.Name)
	}
	nested := v.Type.IsArray() && e.p.Types.Element(v.Type).IsArray() && e.p.IsResource(v)
	if nested && e.p.Rules != dialect.OpenGLSPIRV {
		e.errorf("Vulkan cannot have '%s': it has no arrays of arrays of resources; --relaxed gives them one dimension", v.Name)
	}
	if nested || class == grammar.StorageClassPushConstant || class == grammar.StorageClassShaderRecordBufferKHR {
		undecorated := *q // SPIR-V has no way to say these of such a variable
		undecorated.Flags &^= types.ReadOnly | types.WriteOnly
		q = &undecorated
	}
	args := append(make([]ir.Word, 0, 2), ir.Word(class))
	if v.Init.IsConstantOrSpec() {
		args = append(args, e.constantOf(&v.Init))
	} else if e.options.Library && v.Init.Kind != program.NoExpr {
		e.errorf("in a library, the initializer of the global '%s' must be constant", v.Name)
	}
	e.declareDecorationOperands(v.SPIRV)
	id := e.Add(grammar.OpVariable, pointer, args...)
	e.SetPos(id, v.Pos)
	e.Name(id, v.Name)
	e.decorate(decorated{id, ir.NoMember}, q, v.Type, v.Builtin)
	e.decorateAliasing(id, v.Type, v.Flags)
	switch class {
	case grammar.StorageClassOutput:
		e.decorateFeedback(id, v)
		fallthrough
	case grammar.StorageClassInput:
		if e.ports = append(e.ports, id); v.Builtin != nil && v.Builtin.Decoration != types.NoBuiltIn {
			e.builtins = append(e.builtins, ir.ID(v.Index))
		}
	case grammar.StorageClassAtomicCounter:
		e.Decorate(id, grammar.DecorationOffset, ir.Word(v.Layout.Value(types.Offset)))
	case grammar.StorageClassWorkgroup:
		if e.p.Types.IsBlock(base) { // all such blocks are views of the same memory
			e.Decorate(id, grammar.DecorationAliased)
		}
	}
	return id
}

// sameBuiltin returns the variable that has been declared for another name of the same built-in, or zero.
func (e *Emitter) sameBuiltin(v *program.Variable, pointer ir.ID) ir.ID {
	for _, index := range e.builtins {
		if id := e.variables[index].id; e.p.Variables[index].Builtin.Decoration == v.Builtin.Decoration && e.Type(id) == pointer {
			return id
		}
	}
	return 0
}

// builtinQualifiers adds what SPIR-V needs said of a built-in variable, and GLSL leaves unsaid.
func (e *Emitter) builtinQualifiers(v *program.Variable) *types.Qualifiers {
	q := v.Qualifiers
	switch {
	case e.Version < grammar.V1_3 && (v.Builtin.Decoration == grammar.BuiltInNumSubgroups || v.Builtin.Decoration == grammar.BuiltInSubgroupId):
		e.errorf("'%s' needs SPIR-V 1.3: compile for vulkan1.1 or later", v.Name)
	case v.Builtin.Decoration != types.NoBuiltIn:
		if e.changesUnseen(v.Builtin.Decoration) {
			q.Flags |= types.Volatile
		}
	case v.Name == "gl_FragColor" || v.Name == "gl_FragData":
		q.Layout = q.Layout.With(types.Location, 0)
	case v.Name == "gl_SecondaryFragColorEXT" || v.Name == "gl_SecondaryFragDataEXT":
		q.Layout = q.Layout.With(types.Location, 0).With(types.Index, 1)
	case e.p.Block(v) == nil:
		e.errorf("'%s' has no form in SPIR-V", v.Name)
	}
	return &q
}

// changesUnseen reports whether a built-in input can change while an invocation runs.
func (e *Emitter) changesUnseen(b grammar.BuiltIn) bool {
	switch b {
	case grammar.BuiltInHelperInvocation:
		return e.Version >= grammar.V1_6
	case grammar.BuiltInRayTmaxKHR:
		return e.p.Stage == front.Intersection
	case grammar.BuiltInSubgroupSize, grammar.BuiltInSubgroupLocalInvocationId, grammar.BuiltInSMIDNV, grammar.BuiltInWarpIDNV:
	default:
		if !isSubgroupMask(b) {
			return false
		}
	}
	return (dialect.InRayTracing &^ dialect.InAnyHit).Has(e.p.Stage)
}

func isSubgroupMask(b grammar.BuiltIn) bool {
	return b >= grammar.BuiltInSubgroupEqMask && b <= grammar.BuiltInSubgroupLtMask
}

// storedBuiltin returns the type of a variable in SPIR-V, which for a few built-ins is not the one in GLSL.
func (e *Emitter) storedBuiltin(v *program.Variable) types.Type {
	switch {
	case v.Builtin == nil:
	case v.Builtin.Decoration == grammar.BuiltInSubgroupSize:
		return types.Uint
	case isSubgroupMask(v.Builtin.Decoration):
		return types.Uint + 3*types.Row
	case v.Builtin.Decoration == grammar.BuiltInObjectToWorldKHR || v.Builtin.Decoration == grammar.BuiltInWorldToObjectKHR:
		return types.Float + 3*types.Column + 2*types.Row
	}
	return v.Type
}

// readBuiltin loads a built-in that storedBuiltin gives another type.
func (e *Emitter) readBuiltin(v *program.Variable, pointer ir.ID) ir.ID {
	value := e.Load(pointer)
	if v.Type.IsMatrix() {
		return e.Emit(grammar.OpTranspose, e.typeOf(v.Type), value)
	}
	if v.Type == types.Int {
		return e.Emit(grammar.OpBitcast, e.typeOf(v.Type), value)
	}
	low := e.Emit(grammar.OpVectorShuffle, e.typeOf(types.Uint+types.Row), value, value, 0, 1)
	return e.Emit(grammar.OpBitcast, e.typeOf(v.Type), low)
}
