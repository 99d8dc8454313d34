package emit

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// The types whose parts are no members or elements: images, samplers, handles and those with parameters.

var genericOps = [...]grammar.Op{
	types.KindLongVector: grammar.OpTypeVectorIdEXT, types.KindCoopVector: grammar.OpTypeVectorIdEXT,
	types.KindCoopMatrix: grammar.OpTypeCooperativeMatrixKHR, types.KindCoopMatrixNV: grammar.OpTypeCooperativeMatrixNV,
	types.KindTensor: grammar.OpTypeTensorARM, types.KindTensorLayout: grammar.OpTypeTensorLayoutNV, types.KindTensorView: grammar.OpTypeTensorViewNV,
}

func (e *Emitter) genericType(typ types.Type) ir.ID {
	if id := e.known(typ, form{}); id != 0 {
		return id
	}
	g, mark := e.p.Types.Generic(typ), e.gather()
	if g.Component != 0 {
		e.push(e.typeOf(types.Scalar(g.Component)))
	}
	for i, size := range g.Params {
		if g.Kind == types.KindTensorView && i == 1 {
			e.push(e.Const(e.Bool(), uint64(size.Value)))
		} else {
			e.push(e.sizeConstant(size))
		}
	}
	if typ.IsCoopMatrix() {
		e.checkMatrixScope(g.Params[0])
	}
	op := genericOps[g.Kind]
	if g.Kind == types.KindLongVector && g.Params[0].Spec == 0 {
		op, e.words[mark+1] = grammar.OpTypeVector, ir.Word(g.Params[0].Value)
	}
	switch g.Kind { // they share an opcode, so the capability cannot be derived
	case types.KindLongVector:
		e.Capability(grammar.CapabilityLongVectorEXT)
	case types.KindCoopVector:
		e.Capability(grammar.CapabilityCooperativeVectorNV)
	}
	return e.remember(typ, form{}, e.Intern(op, 0, e.take(mark)...))
}

func (e *Emitter) checkMatrixScope(size types.Size) {
	switch scope := grammar.Scope(size.Value); {
	case scope == grammar.ScopeWorkgroup && !dialect.InWorkgroups.Has(e.p.Stage) && !e.options.Library:
		e.errorf("a %v shader has no workgroup, so a cooperative matrix cannot have that scope", e.p.Stage)
	case scope != grammar.ScopeWorkgroup && scope != grammar.ScopeSubgroup && size.Spec == 0:
		e.errorf("a cooperative matrix's scope must be gl_ScopeSubgroup or gl_ScopeWorkgroup")
	}
}

func (e *Emitter) simpleType(typ types.Type, f form) ir.ID {
	switch typ.Kind() {
	case types.KindSampler:
		return e.Intern(grammar.OpTypeSampler, 0)
	case types.KindHandle:
		return e.Intern(typ.Opcode(), 0)
	case types.KindAtomicCounter:
		return e.typeOf(types.Uint)
	case types.KindTexture, types.KindImage:
		if f.use == compared {
			typ |= types.Type(types.Shadow)
		}
		if e.options.CombineSamplers && typ.Kind() == types.KindTexture && typ.Dim() != types.DimBuffer {
			return e.Intern(grammar.OpTypeSampledImage, 0, e.imageType(typ, 0))
		}
		return e.imageType(typ, f.format)
	case types.KindSampledImage:
		if typ.Dim() == types.DimBuffer && e.Version >= grammar.V1_6 { // which has no sampled buffers
			return e.imageType(typ, 0)
		}
		return e.Intern(grammar.OpTypeSampledImage, 0, e.imageType(typ, 0))
	}
	return e.Void()
}

var dims = [...]grammar.Dim{
	types.Dim1D: grammar.Dim1D, types.Dim2D: grammar.Dim2D, types.Dim3D: grammar.Dim3D, types.DimCube: grammar.DimCube,
	types.DimRect: grammar.DimRect, types.DimBuffer: grammar.DimBuffer, types.DimSubpass: grammar.DimSubpassData, types.DimTile: grammar.DimTileImageDataEXT,
}

func (e *Emitter) imageType(typ types.Type, format grammar.ImageFormat) ir.ID {
	dim, sampled := dims[typ.Dim()], ir.Word(1)
	if typ.Kind() == types.KindImage {
		sampled = 2
	}
	switch {
	case typ.Is(types.External|types.YUV) && e.p.Rules != dialect.Relaxed:
		e.errorf("SPIR-V has no external samplers")
	case dim == grammar.DimRect && e.p.Rules == dialect.Relaxed:
		dim = grammar.Dim2D
	case dim == grammar.DimRect && e.p.Rules == dialect.Vulkan:
		e.errorf("Vulkan has no rectangle textures; --relaxed makes them two-dimensional ones")
	}
	has := func(trait types.Trait) ir.Word {
		if typ.Is(trait) {
			return 1
		}
		return 0
	}
	return e.Intern(grammar.OpTypeImage, 0, e.typeOf(types.Scalar(typ.Scalar())), ir.Word(dim),
		has(types.Shadow), has(types.Arrayed), has(types.Multisampled), sampled, ir.Word(format))
}
