package spirv

import "encoding/json"

// Reflection describes what a module asks of its host. Its JSON form is what "goshade reflect" prints.
//
// Names are debug names, and so are empty in a stripped module. Sizes are in bytes, and take
// specialization constants at their defaults.
type Reflection struct {
	EntryPoints   []EntryPoint   `json:"entryPoints"`
	Descriptors   []Descriptor   `json:"descriptors"` // by set and binding
	PushConstants []Variable     `json:"pushConstants"`
	SpecConstants []SpecConstant `json:"specConstants"`           // by id
	ShaderRecords []Variable     `json:"shaderRecords,omitempty"` // of ray tracing shaders
	Uniforms      []Variable     `json:"uniforms,omitempty"`      // OpenGL's loose uniforms and atomic counters
	Pointees      []*DataType    `json:"pointees,omitempty"`      // what buffer references point to

	// What the whole module needs from a device, whichever entry point is used.
	Capabilities []string `json:"capabilities"` // as the module declares them
	Extensions   []string `json:"extensions"`   // of SPIR-V
	// VulkanFeatures are the features to enable, such as "shaderInt8", and the properties and
	// subgroup operations to check for. Where Vulkan has only an extension for something, that is listed.
	VulkanFeatures []string `json:"vulkanFeatures"`
	// VulkanExtensions are what Extensions stand for, though a newer Vulkan may include some.
	VulkanExtensions []string `json:"vulkanExtensions"`
}

// EntryPoint describes an entry point.
type EntryPoint struct {
	Name          string     `json:"name"`
	Model         string     `json:"model"`                   // an [ExecutionModel]'s name, such as "Vertex" or "GLCompute"
	WorkgroupSize []Extent   `json:"workgroupSize,omitempty"` // x, y and z, for the models that have one
	Inputs        []Variable `json:"inputs"`                  // by location, then those with none
	Outputs       []Variable `json:"outputs"`
}

// Extent is a length or a count, which specialization may change.
type Extent struct {
	Value       uint64  `json:"value"`
	Specialized bool    `json:"specialized,omitempty"` // it depends on specialization constants
	SpecID      *uint32 `json:"specId,omitempty"`      // it is the one with this id
}

// Variable describes an input, an output, or memory that the host fills without a descriptor.
type Variable struct {
	Name      string    `json:"name"` // its own, or else its block's
	Used      bool      `json:"used"` // some function that an entry point can call names it
	Location  *uint32   `json:"location,omitempty"`
	Component uint32    `json:"component,omitempty"`
	Index     uint32    `json:"index,omitempty"`   // of a fragment output, for dual-source blending
	BuiltIn   string    `json:"builtIn,omitempty"` // a [BuiltIn]'s name, such as "Position"
	Binding   *uint32   `json:"binding,omitempty"` // of an atomic counter
	Offset    uint32    `json:"offset,omitempty"`  // of an atomic counter, or in a transform feedback buffer
	Type      *DataType `json:"type"`
}

// Descriptor describes a binding of a descriptor set. Variables that alias one binding each have their own.
type Descriptor struct {
	Name            string         `json:"name"` // its own, or else its block's
	Set             uint32         `json:"set"`
	Binding         uint32         `json:"binding"`
	DescriptorType  DescriptorType `json:"descriptorType"`
	Count           Extent         `json:"count"` // zero for a runtime array
	Used            bool           `json:"used"`  // some function that an entry point can call names it
	ReadOnly        bool           `json:"readOnly,omitempty"`
	WriteOnly       bool           `json:"writeOnly,omitempty"`
	InputAttachment *uint32        `json:"inputAttachment,omitempty"`
	Type            *DataType      `json:"type"` // of one descriptor
}

// DescriptorType has the values of Vulkan's VkDescriptorType.
type DescriptorType uint32

// The types of descriptor. A module does not say whether a buffer is a dynamic one.
const (
	DescriptorSampler               DescriptorType = 0
	DescriptorCombinedImageSampler  DescriptorType = 1
	DescriptorSampledImage          DescriptorType = 2
	DescriptorStorageImage          DescriptorType = 3
	DescriptorUniformTexelBuffer    DescriptorType = 4
	DescriptorStorageTexelBuffer    DescriptorType = 5
	DescriptorUniformBuffer         DescriptorType = 6
	DescriptorStorageBuffer         DescriptorType = 7
	DescriptorInputAttachment       DescriptorType = 10
	DescriptorAccelerationStructure DescriptorType = 1000150000
	DescriptorTensor                DescriptorType = 1000460000
)

// SpecConstant describes a constant that the host may set.
type SpecConstant struct {
	Name string `json:"name"`
	ID   uint32 `json:"id"`
	// Default is a number, true or false, or one of the strings "NaN", "Infinity" and "-Infinity".
	Default     json.RawMessage `json:"default"`
	DefaultBits uint64          `json:"defaultBits"` // as VkSpecializationInfo takes it, zero-extended
	Type        *DataType       `json:"type"`
}

// DataType describes a type and its layout. Equal types may share one value.
type DataType struct {
	Kind TypeKind `json:"kind"`
	Name string   `json:"name"` // a struct's debug name, or else GLSL's spelling
	// Size counts nothing for a runtime array. It is zero for a type with no layout.
	Size     uint64 `json:"size"`
	Length   Extent `json:"length,omitzero"`  // components, columns or elements; zero for a runtime array
	Stride   uint32 `json:"stride,omitempty"` // between elements, or between columns or, if RowMajor, rows
	RowMajor bool   `json:"rowMajor,omitempty"`
	// Element is a vector's component, a matrix's column, an array's element or a texel's component.
	Element *DataType  `json:"element,omitempty"`
	Members []Member   `json:"members,omitempty"`
	Image   *ImageType `json:"image,omitempty"`
	Pointee *int       `json:"pointee,omitempty"` // an index into [Reflection.Pointees]
}

// TypeKind is a kind of [DataType].
type TypeKind string

// The kinds of type.
const (
	KindBool                  TypeKind = "bool"
	KindInt                   TypeKind = "int"
	KindUint                  TypeKind = "uint"
	KindFloat                 TypeKind = "float"
	KindVector                TypeKind = "vector"
	KindMatrix                TypeKind = "matrix"
	KindArray                 TypeKind = "array"
	KindStruct                TypeKind = "struct"
	KindPointer               TypeKind = "pointer"
	KindImage                 TypeKind = "image"
	KindSampler               TypeKind = "sampler"
	KindSampledImage          TypeKind = "sampledImage"
	KindAccelerationStructure TypeKind = "accelerationStructure"
	KindOther                 TypeKind = "other"
)

// Member describes a member of a struct.
type Member struct {
	Name      string  `json:"name"`
	Offset    uint32  `json:"offset"`
	Location  *uint32 `json:"location,omitempty"`
	Component uint32  `json:"component,omitempty"`
	BuiltIn   string  `json:"builtIn,omitempty"`
	ReadOnly  bool    `json:"readOnly,omitempty"`
	WriteOnly bool    `json:"writeOnly,omitempty"`
	// Initial is the value that a loose uniform was declared with, before it was gathered into this block.
	Initial json.RawMessage `json:"initial,omitempty"`
	Type    *DataType       `json:"type"`
}

// ImageType describes an image.
type ImageType struct {
	Dim          string `json:"dim"`    // a [Dim]'s name, such as "2D"
	Format       string `json:"format"` // an [ImageFormat]'s name, such as "Rgba8" or "Unknown"
	Depth        bool   `json:"depth,omitempty"`
	Arrayed      bool   `json:"arrayed,omitempty"`
	Multisampled bool   `json:"multisampled,omitempty"`
}
