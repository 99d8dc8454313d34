package emit

import (
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// decorated is a variable, or a member of a struct type.
type decorated struct {
	id     ir.ID
	member int
}

func (e *Emitter) add(d decorated, decoration grammar.Decoration, params ...ir.Word) {
	if d.member == ir.NoMember {
		e.Decorate(d.id, decoration, params...)
	} else {
		e.DecorateMember(d.id, d.member, decoration, params...)
	}
}

var flagDecorations = [...]struct {
	flags      types.Flags
	decoration grammar.Decoration
}{
	{types.Invariant, grammar.DecorationInvariant},
	{types.Flat, grammar.DecorationFlat},
	{types.NoPerspective, grammar.DecorationNoPerspective},
	{types.ExplicitInterpolation, grammar.DecorationExplicitInterpAMD},
	{types.PerVertex, grammar.DecorationPerVertexKHR},
	{types.Centroid, grammar.DecorationCentroid},
	{types.Sample, grammar.DecorationSample},
	{types.Patch, grammar.DecorationPatch},
	{types.PerPrimitive, grammar.DecorationPerPrimitiveEXT},
	{types.PerView, grammar.DecorationPerViewNV},
	{types.PerTask, grammar.DecorationPerTaskNV},
	{types.AnyCoherent, grammar.DecorationCoherent},
	{types.Volatile, grammar.DecorationVolatile},
	{types.Restrict, grammar.DecorationRestrict},
	{types.ReadOnly, grammar.DecorationNonWritable},
	{types.WriteOnly, grammar.DecorationNonReadable},
}

// layoutDecorations are the layout qualifiers that are decorations as they stand.
var layoutDecorations = [types.FirstStageLayout]struct {
	decoration grammar.Decoration
	hasValue   bool
}{
	types.Location:            {grammar.DecorationLocation, true},
	types.Component:           {grammar.DecorationComponent, true},
	types.Index:               {grammar.DecorationIndex, true},
	types.InputAttachment:     {grammar.DecorationInputAttachmentIndex, true},
	types.Passthrough:         {grammar.DecorationPassthroughNV, false},
	types.ViewportRelative:    {grammar.DecorationViewportRelativeNV, false},
	types.SecondaryViewOffset: {grammar.DecorationSecondaryViewportRelativeNV, true},
	types.OverrideCoverage:    {grammar.DecorationOverrideCoverageNV, false},
	types.Bank:                {grammar.DecorationBankNV, true},
	types.MemberOffset:        {grammar.DecorationMemberOffsetNV, true},
}

// decorate gives a variable or a member the decorations that its qualifiers stand for.
func (e *Emitter) decorate(d decorated, q *types.Qualifiers, typ types.Type, b *types.Builtin) {
	base := e.p.Types.Base(typ)
	if b != nil && b.Decoration != types.NoBuiltIn {
		e.add(d, grammar.DecorationBuiltIn, ir.Word(b.Decoration))
	} else if q.Precision.IsRelaxed() {
		e.add(d, grammar.DecorationRelaxedPrecision)
	}
	if flags := e.decoratedFlags(q, base, b); flags != 0 {
		if flags.Has(types.PerPrimitive) && e.usesNVMeshes() { // EXT's capability would do too, but needs a later SPIR-V
			e.Capability(grammar.CapabilityMeshShadingNV)
		}
		for _, row := range &flagDecorations {
			if flags.Has(row.flags) {
				e.add(d, row.decoration)
			}
		}
	}
	for i, item := range q.Layout {
		switch {
		case item.ID >= types.FirstStageLayout || q.Layout[i+1:].Has(item.ID):
		case item.ID == types.XfbOffset && (d.member != ir.NoMember || !e.p.Types.IsBlock(base)):
			e.add(d, grammar.DecorationOffset, ir.Word(item.Value))
		case item.ID == types.Location && !e.locates(q):
		case layoutDecorations[item.ID].hasValue:
			e.add(d, layoutDecorations[item.ID].decoration, ir.Word(item.Value))
		case layoutDecorations[item.ID].decoration != 0:
			e.add(d, layoutDecorations[item.ID].decoration)
		}
	}
	if q.SPIRV != nil {
		e.intrinsicDecorations(d, q.SPIRV)
	}
}

// locates reports whether a location means anything in SPIR-V for this storage.
func (e *Emitter) locates(q *types.Qualifiers) bool {
	return q.Storage != types.Uniform || e.p.Rules == dialect.OpenGLSPIRV
}

func (e *Emitter) decoratedFlags(q *types.Qualifiers, base types.Type, b *types.Builtin) types.Flags {
	flags := q.Flags
	switch q.Storage {
	case types.Input:
		if b != nil && e.p.Stage == front.Fragment && base.Scalar().IsInt() {
			flags |= types.Flat
		}
	case types.Output:
		if e.p.Pragmas&program.InvariantAll != 0 && !e.p.Types.IsBlock(base) {
			flags |= types.Invariant
		}
	case types.Uniform, types.Buffer:
		if flags.Has(types.Volatile) {
			flags |= types.Coherent
		}
	default:
		return 0
	}
	if e.memoryModel { // it has operands on each access instead
		flags &^= types.AnyCoherent | types.Volatile
	}
	return flags
}

// decorateFeedback says which stream and transform feedback buffer an output goes to.
func (e *Emitter) decorateFeedback(id ir.ID, v *program.Variable) {
	if stream := v.Layout.Value(types.Stream); stream != 0 {
		e.Decorate(id, grammar.DecorationStream, ir.Word(stream))
	}
	if buffer := v.Layout.Value(types.XfbBuffer); int(buffer) < len(e.p.Strides) {
		e.Decorate(id, grammar.DecorationXfbBuffer, ir.Word(buffer))
		e.Decorate(id, grammar.DecorationXfbStride, ir.Word(e.p.Strides[buffer]))
	}
}

// decorateAliasing says whether what a variable or a parameter points to may be reached another way.
func (e *Emitter) decorateAliasing(id ir.ID, typ types.Type, flags types.Flags) {
	if typ.Kind() < types.KindArray || e.p.Types.Base(typ).Kind() != types.KindReference {
		return
	}
	aliased, restricted := grammar.DecorationAliasedPointer, grammar.DecorationRestrictPointer
	if e.Type(id) == e.typeOf(typ) { // the reference itself, not a pointer to it
		if typ.IsArray() {
			return // only a pointer takes these decorations
		}
		aliased, restricted = grammar.DecorationAliased, grammar.DecorationRestrict
	}
	if flags.Has(types.Restrict) {
		e.Decorate(id, restricted)
	} else {
		e.Decorate(id, aliased)
	}
}

// relax marks the result of x as RelaxedPrecision if x is, and if it is the latest instruction.
func (e *Emitter) relax(id ir.ID, x *expr) ir.ID {
	if x.Precision.IsRelaxed() && x.Type.IsNumeric() && x.Type.Scalar().Bits() == 32 &&
		int(id) == e.Len()-1 && e.specDepth == 0 && !e.isConstant(id) {
		e.Decorate(id, grammar.DecorationRelaxedPrecision)
	}
	return id
}

// decorateCoherence decorates a parameter that is an image. The argument need not be as coherent as it is.
func (e *Emitter) decorateCoherence(param ir.ID, flags types.Flags) {
	if flags.Has(types.AnyCoherent|types.Volatile) && !e.memoryModel {
		e.Decorate(param, grammar.DecorationCoherent)
		if flags.Has(types.Volatile) {
			e.Decorate(param, grammar.DecorationVolatile)
		}
	}
}
