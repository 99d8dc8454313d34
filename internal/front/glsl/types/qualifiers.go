package types

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Storage says where a variable lives.
type Storage uint8

// The storage qualifiers.
const (
	Temporary Storage = iota // a local variable
	Global
	ParamIn
	ParamOut
	ParamInOut
	Input
	Output
	Uniform
	Buffer
	Shared
	TaskPayload
	RayPayload
	RayPayloadIn
	HitAttribute
	CallableData
	CallableDataIn
	HitObjectAttributeNV
	HitObjectAttribute
	TileImage
	ResourceHeap
	SamplerHeap
	IntrinsicStorage // spirv_storage_class(...)
	NumStorages
)

// IsHeap reports whether the storage is that of a heap block.
func (s Storage) IsHeap() bool { return s == ResourceHeap || s == SamplerHeap }

// Precision is a precision qualifier. A greater one is more precise.
type Precision uint8

// The precisions.
const (
	NoPrecision Precision = iota
	Low
	Medium
	High
)

// IsRelaxed reports whether fewer than 32 bits will do.
func (p Precision) IsRelaxed() bool { return p == Low || p == Medium }

// Flags is a set of the qualifiers that are a single word.
type Flags uint32

// The flags.
const (
	Const Flags = 1 << iota
	Invariant
	Precise
	Smooth
	Flat
	NoPerspective
	ExplicitInterpolation
	PerVertex
	Centroid
	Sample
	Patch
	PerPrimitive
	PerView
	PerTask
	Coherent
	DeviceCoherent
	QueueFamilyCoherent
	WorkgroupCoherent
	SubgroupCoherent
	ShaderCallCoherent
	NonPrivate
	Volatile
	Restrict
	ReadOnly
	WriteOnly
	NonTemporal
	NonUniform
	ByReference // spirv_by_reference
	Literal     // spirv_literal
	Subroutine

	Interpolation = Smooth | Flat | NoPerspective | ExplicitInterpolation | PerVertex
	Auxiliary     = Centroid | Sample | Patch | PerPrimitive | PerView | PerTask
	AnyCoherent   = Coherent | DeviceCoherent | QueueFamilyCoherent | WorkgroupCoherent | SubgroupCoherent | ShaderCallCoherent
	Memory        = AnyCoherent | NonPrivate | Volatile | Restrict | ReadOnly | WriteOnly | NonTemporal
)

// Has reports whether f holds any of the flags.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Qualifiers is everything that a declaration says besides its type and name.
type Qualifiers struct {
	Storage   Storage
	Precision Precision
	Flags     Flags
	Layout    Layout
	SPIRV     *IntrinsicQualifiers // nil unless it has some
}

// IntrinsicQualifiers are the qualifiers of GL_EXT_spirv_intrinsics.
type IntrinsicQualifiers struct {
	Class       grammar.StorageClass // for IntrinsicStorage
	Decorations []IntrinsicDecoration
}

// IntrinsicDecoration is a decoration or an execution mode, given as numbers.
type IntrinsicDecoration struct {
	Op       grammar.Op
	Value    uint32
	Operands []Operand
}

// Operand is an operand of something given as a SPIR-V instruction.
type Operand struct {
	Type Type   // of the constant; String for text; or, with IsType, the operand itself
	Bits uint64 // a literal's value
	Text string
	// Constant, unless zero, is the constant expression whose id is the operand. It is
	// numbered as Size.Spec is.
	Constant uint32
	IsType   bool
}

// Builtin is what a variable or a member that the language declares has besides its qualifiers.
type Builtin struct {
	// Decoration is NoBuiltIn if SPIR-V has none, as for gl_FragColor or gl_ModelViewMatrix.
	Decoration grammar.BuiltIn
	Need       *dialect.Need
}

// NoBuiltIn is the Decoration of a Builtin that has none.
const NoBuiltIn = ^grammar.BuiltIn(0)
