package translation

import (
	"fmt"

	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// Result is a translation.
type Result struct {
	Text []byte
	Map  host.Map
	// Warnings lists what the text leaves to the driver.
	Warnings []*legalize.Unsupported
}

// KindName spells a kind of resource for Resource.Kind.
func KindName(kind analysis.Descriptor) string {
	switch kind {
	case analysis.DescriptorPushConstants:
		return "pushConstants"
	case analysis.DescriptorAccelerationStructure:
		return "accelerationStructure"
	case analysis.DescriptorTensor:
		return "tensor"
	}
	return [...]string{
		analysis.DescriptorSampler: "sampler", analysis.DescriptorCombinedImage: "combinedImageSampler",
		analysis.DescriptorSampledImage: "sampledImage", analysis.DescriptorStorageImage: "storageImage",
		analysis.DescriptorUniformTexels: "uniformTexelBuffer", analysis.DescriptorStorageTexels: "storageTexelBuffer",
		analysis.DescriptorUniformBuffer: "uniformBuffer", analysis.DescriptorStorageBuffer: "storageBuffer",
		analysis.DescriptorInputAttachment: "inputAttachment",
	}[kind]
}

// MacroPrefix stands before the id in the macro that sets a specialization constant, in HLSL and in GLSL for OpenGL.
const MacroPrefix = "SPEC_CONSTANT_"

// Macro returns the name of that macro.
func (o *Options) Macro(id uint32) string {
	if o.CrossHost {
		return fmt.Sprint("SPIRV_CROSS_CONSTANT_ID_", id)
	}
	return fmt.Sprint(MacroPrefix, id)
}

// Constant starts the map's entry for a specialization constant, which a pass may since have frozen.
func Constant(m *ir.Module, c analysis.SpecConstant) host.Constant {
	return host.Constant{Source: c.Name, ID: c.SpecID, Default: c.Type.Scalar.Format(c.Bits), Frozen: !ir.IsSpecConstant(m.Op(c.ID))}
}
