package emit

import (
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// dereference moves from a reference, which is the place of x, to the block that it points to.
func (e *Emitter) dereference(x *expr, p *place) {
	r := e.p.Types.Reference(p.typ)
	if r.Descriptor {
		e.openBuffer(p, r.Block)
		return
	}
	const class, coherent = grammar.StorageClassPhysicalStorageBuffer, types.AnyCoherent | types.Volatile
	*p = place{base: e.load(p), typ: r.Block, class: class, flags: e.memoryQualifiers(x), align: r.Align}
	// Without the Vulkan memory model only a member's decoration can say it, so the block gets a second type.
	if block := &e.p.Types.Struct(r.Block).Block; p.flags.Has(coherent) && !block.Flags.Has(coherent) && !e.memoryModel {
		f := form{Arrangement: block.Arrangement(), use: coherentBlock}
		view := e.known(r.Block, f)
		if view == 0 {
			view = e.structType(r.Block, f)
		}
		p.base = e.Emit(grammar.OpBitcast, e.Pointer(class, view), p.base)
	}
}

// memoryQualifiers returns those of the variable, and of the members, that a reference or a texture is taken from.
func (e *Emitter) memoryQualifiers(x *expr) (flags types.Flags) {
	for ; ; x = e.p.Operand(x, 0) {
		switch x.Kind {
		case program.Var:
			if v := e.p.Variables[x.Ref]; e.p.Block(v) == nil {
				flags |= v.Flags
			}
			return flags & types.Memory
		case program.Member:
			owner := e.p.Operand(x, 0).Type
			own := e.p.Members(owner)[x.Ref].Flags
			if e.p.Types.IsBlock(owner) && !e.memoryModel { // a buffer's qualifiers are about the buffer
				own &^= e.p.Types.Struct(owner).Block.Flags
			}
			flags |= own
		case program.Conditional:
			return flags&types.Memory | e.memoryQualifiers(e.p.Operand(x, 1)) | e.memoryQualifiers(e.p.Operand(x, 2))
		case program.Sequence:
			return flags&types.Memory | e.memoryQualifiers(e.p.Operand(x, 1))
		case program.Index, program.Convert, program.Binary, program.Construct, program.NonUniform, program.Assign, program.PostAssign:
		default:
			return flags & types.Memory
		}
	}
}

// An access through a reference claims no more alignment than glslc's does, because programs make
// references to addresses that are less aligned than their blocks say. So an array's stride counts
// even where the index is constant.

func (e *Emitter) alignMember(p *place, n int) {
	member := &e.p.Members(p.typ)[n]
	p.align |= uint32(e.p.Types.StructLayout(p.typ, p.form.Arrangement).Offsets[n])
	if base := e.p.Types.Base(member.Type); base.IsMatrix() {
		_, stride := e.p.Types.Extent(base, p.form.Of(member))
		p.align |= uint32(stride)
	}
}

func (e *Emitter) alignElement(p *place, element types.Type) {
	_, stride := e.p.Types.Extent(p.typ, p.form.Arrangement)
	if !p.typ.IsArray() { // a row-major matrix makes any wider claim wrong
		extent, _ := e.p.Types.Extent(types.Scalar(element.Scalar()), p.form.Arrangement)
		stride = extent.Size
	}
	p.align |= uint32(stride)
}
