package reflection

import (
	"github.com/goshade/goshade/internal/spv/descriptor"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// resource files a global variable under what it is to the host, if anything.
func (r *reflector) resource(id ir.ID) {
	switch class := grammar.StorageClass(r.m.Arg(id, 0)); class {
	case grammar.StorageClassPushConstant:
		r.PushConstants = append(r.PushConstants, r.variable(id))
	case grammar.StorageClassShaderRecordBufferKHR:
		r.ShaderRecords = append(r.ShaderRecords, r.variable(id))
	case grammar.StorageClassAtomicCounter:
		r.Uniforms = append(r.Uniforms, r.variable(id))
	case grammar.StorageClassUniformConstant, grammar.StorageClassUniform, grammar.StorageClassStorageBuffer, grammar.StorageClassTileAttachmentQCOM:
		v := r.variable(id)
		kind, ok := descriptor.Of(r.m, r.index, class, v.Type.innermost().ID)
		switch {
		case ok:
			v.Descriptor, v.Count, v.Type = kind, count(v.Type), v.Type.innermost()
			r.Descriptors = append(r.Descriptors, v)
		case v.Location.Set:
			r.Uniforms = append(r.Uniforms, v)
		}
	}
}

func count(t *Type) Extent {
	switch {
	case t.Kind != Array:
		return Extent{Value: 1}
	case t.Elem.Kind != Array:
		return t.Len
	}
	inner := count(t.Elem)
	return Extent{Value: t.Len.Value * inner.Value, Specialized: t.Len.Specialized || inner.Specialized}
}
