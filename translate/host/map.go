// Package host describes a translated shader to the program that loads it: the name and slot that
// everything got, and the extra data that the target needs.
package host

// Map tells a host the name and slot that everything got. Its JSON form is what "goshade translate --map" writes.
//
// Throughout, Source is the name in the module, which may be empty, and Name is that in the text.
type Map struct {
	Target    string     `json:"target"`
	Entry     Entry      `json:"entry"`
	Inputs    []Variable `json:"inputs,omitempty"`
	Outputs   []Variable `json:"outputs,omitempty"`
	Resources []Resource `json:"resources,omitempty"`
	Constants []Constant `json:"constants,omitempty"`
	Extras    []Extra    `json:"extras,omitempty"`
}

// Entry is the entry point.
type Entry struct {
	Source string `json:"source"`
	Name   string `json:"name"`
	Stage  string `json:"stage"` // a file suffix: vert, frag, comp...
	// WorkgroupSize is the default size, for the stages that have one. Metal's hosts pass it to a dispatch.
	WorkgroupSize []uint32 `json:"workgroupSize,omitempty"`
	// Version is the least version of the language that the text needs, where the target's name does not fix it.
	Version string `json:"version,omitempty"`
	// Extensions are the extensions or features that the text turns on.
	Extensions []string `json:"extensions,omitempty"`
}

// Variable is an input or output of the stage that is not built in.
type Variable struct {
	Source    string `json:"source"`
	Name      string `json:"name"`
	Location  uint32 `json:"location"`
	Component uint32 `json:"component,omitempty"`
	Index     uint32 `json:"index,omitempty"`    // of a blend source
	Semantic  string `json:"semantic,omitempty"` // in HLSL
}

// Resource is one declaration in the text that a host binds. A combined image that the target
// splits has two, with one set and binding; so has a texture that OpenGL uses with two samplers.
type Resource struct {
	Source string `json:"source"`
	Name   string `json:"name"`
	// Kind is what the declaration holds, as reflection spells it: uniformBuffer, sampledImage, sampler...
	Kind string `json:"kind"`
	// Set and Binding are the module's. Push constants have neither.
	Set     uint32 `json:"set"`
	Binding uint32 `json:"binding"`
	// Count is the length of an array of resources, or -1 if the host chooses it.
	Count int `json:"count,omitempty"`

	// Slot is nil where the text cannot state one, and the host finds the resource by Name.
	Slot *Slot `json:"slot,omitempty"`
	// Class says which numbering Slot belongs to, where the target has several: b, t, u or s in HLSL;
	// buffer, texture or sampler in MSL; uniformBlock, storageBlock, texture or image in OpenGL.
	Class string `json:"class,omitempty"`

	// Sampler is the separate sampler that this texture was combined with.
	Sampler *Sampler `json:"sampler,omitempty"`
	// Uniforms are the plain uniforms that stand for a block, where the target has no blocks.
	Uniforms []Uniform `json:"uniforms,omitempty"`
}

// Sampler names a sampler of the module.
type Sampler struct {
	Source  string `json:"source"`
	Set     uint32 `json:"set"`
	Binding uint32 `json:"binding"`
}

// Uniform is a member of a block that has become a plain uniform.
type Uniform struct {
	Name   string `json:"name"`   // what glGetUniformLocation takes
	Offset uint32 `json:"offset"` // in the module's block, in bytes
}

// Constant is a specialization constant.
type Constant struct {
	Source string `json:"source"`
	Name   string `json:"name,omitempty"`
	ID     uint32 `json:"id"`
	// Default is its value in the module, as Go spells it.
	Default string `json:"default"`
	// Macro is what to define to set it, where the target has only a preprocessor for that.
	Macro string `json:"macro,omitempty"`
	// Frozen says that the text has the default built in, and a host cannot change it.
	Frozen bool `json:"frozen,omitempty"`
}

// Extra is data that the module took for granted and that this target's host must supply.
type Extra struct {
	Kind ExtraKind `json:"kind"`
	// Name is the uniform or buffer that holds it; Slot and Class are as in Resource.
	Name  string `json:"name"`
	Slot  *Slot  `json:"slot,omitempty"`
	Class string `json:"class,omitempty"`
	// Offset is its place in that buffer, in bytes.
	Offset uint32 `json:"offset"`
	// Of is the Name of the resource that it describes, if any.
	Of string `json:"of,omitempty"`
}

// ExtraKind says what an Extra holds.
type ExtraKind string

// The kinds of extra data.
const (
	BufferSize     ExtraKind = "bufferSize"     // the bytes bound to a storage buffer, as a uint32
	WorkgroupCount ExtraKind = "workgroupCount" // the dispatch's size, as three uint32
	BaseVertex     ExtraKind = "baseVertex"     // of the draw, as an int32
	BaseInstance   ExtraKind = "baseInstance"   // of the draw, as an int32
)
