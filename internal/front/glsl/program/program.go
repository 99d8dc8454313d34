// Package program is a checked shader: what package check makes and package emit reads.
//
// Names are resolved, every expression has its type, conversions are explicit and constant
// expressions are folded. Expressions and statements are values in flat slices, and the
// children of each stand side by side.
package program

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Program is one stage of a pipeline, or a library of functions.
type Program struct {
	dialect.Dialect // at the end, every extension that was ever enabled
	Types           types.Table

	Variables []*Variable // globals, parameters and locals
	Globals   []*Variable // in the order of declaration or, for a built-in, of first use
	Functions []*Function
	Main      *Function

	Exprs     []Expr
	Stmts     []Stmt
	Values    []uint64 // the components of constants
	Specs     []Expr   // by types.Size.Spec; the first is unused
	Overloads []*builtin.Overload
	Strings   []string
	Hints     []Hint // the first is empty

	Layout            types.Layout // of the whole stage
	Strides           []uint32     // by transform feedback buffer; nil without feedback
	UsesWorkgroupSize bool         // the source names gl_WorkGroupSize
	WorkgroupSize     Expr         // a uvec3, in the stages that have one
	Interlocks        bool         // the shader has a critical section
	Pragmas           Pragma

	// What GL_EXT_spirv_intrinsics and attributes ask for outright.
	Modes        []types.IntrinsicDecoration
	Capabilities []grammar.Capability
	Extensions   []string

	Notes []string // for tools to find, in OpSourceExtension
}

// Pragma is a set of the pragmas that change the output.
type Pragma uint8

// The pragmas.
const (
	InvariantAll Pragma = 1 << iota
	StorageBufferClass
	VulkanMemoryModel
	VariablePointers
	LongIndexing
	PromoteIndices
)

// Reset empties the program and keeps its memory.
func (p *Program) Reset(d dialect.Dialect) {
	p.Types.Reset()
	p.Dialect, p.Main, p.Pragmas, p.WorkgroupSize, p.UsesWorkgroupSize, p.Interlocks = d, nil, 0, Expr{}, false, false
	p.Variables, p.Globals, p.Functions = p.Variables[:0], p.Globals[:0], p.Functions[:0]
	p.Exprs, p.Stmts, p.Values = p.Exprs[:0], p.Stmts[:0], p.Values[:0]
	p.Overloads, p.Strings = p.Overloads[:0], p.Strings[:0]
	p.Specs, p.Hints = append(p.Specs[:0], Expr{}), append(p.Hints[:0], Hint{})
	p.Layout, p.Strides, p.Modes, p.Capabilities, p.Extensions, p.Notes = nil, nil, nil, nil, nil, nil
}

// Use is a set of the things done with a variable.
type Use uint8

// The uses.
const (
	Named Use = 1 << iota // in any expression
	UsedMoreThanOnce
	Written   // other than by its initializer
	Addressed // something needs a pointer to it, or a label can jump past its declaration
	Runtime   // it is an unsized array of resources with a variable index
	Redeclared
	Compared // it is a texture whose first use is in a shadow sampler
)

// Variable is a global, a parameter or a local.
type Variable struct {
	Name  string // empty for an anonymous block or an unnamed parameter
	Pos   diag.Pos
	Index uint32 // in Program.Variables
	Type  types.Type
	types.Qualifiers
	Builtin *types.Builtin // nil unless the language declares it
	Init    Expr
	Extent  uint32 // if it is an unsized array: one more than the highest constant index
	Uses    Use
}

// IsConstant reports whether the variable is only a name for the constant expression Init.
func (v *Variable) IsConstant() bool { return v.Flags.Has(types.Const) && v.Init.IsConstantOrSpec() }

// IsArrayed reports whether an input or an output with these qualifiers has an outer
// array, with an element for each vertex or primitive.
func (p *Program) IsArrayed(q *types.Qualifiers) bool {
	switch {
	case q.Flags.Has(types.Patch | types.PerTask):
		return false
	case q.Storage == types.Input:
		return (dialect.InTessellation | dialect.InGeometry).Has(p.Stage) || q.Flags.Has(types.PerVertex)
	}
	return q.Storage == types.Output && (dialect.InTessControl | dialect.InMesh).Has(p.Stage)
}

// PortType returns the type of an input or an output without the arrays that take no locations.
func (p *Program) PortType(v *Variable) types.Type {
	typ := v.Type
	if p.IsArrayed(&v.Qualifiers) && typ.IsArray() {
		typ = p.Types.Element(typ)
	}
	if v.Flags.Has(types.PerView) && typ.IsArray() && p.Block(v) == nil {
		typ = p.Types.Element(typ)
	}
	return typ
}

// Block returns the block that the variable is, or is an array of, or else nil.
func (p *Program) Block(v *Variable) *types.Struct {
	if base := p.Types.Base(v.Type); p.Types.IsBlock(base) {
		return p.Types.Struct(base)
	}
	return nil
}

// NeedsLocation reports whether the variable is an input or an output of the shader's own that has none.
func (p *Program) NeedsLocation(v *Variable) bool {
	if v.Storage != types.Input && v.Storage != types.Output || v.Builtin != nil || v.SPIRV != nil ||
		v.Flags.Has(types.PerTask) || v.Layout.Has(types.Location) {
		return false
	}
	block := p.Block(v)
	return block == nil || !block.Members[0].Layout.Has(types.Location)
}

// IsResource reports whether the variable takes a binding.
func (p *Program) IsResource(v *Variable) bool {
	if v.Storage != types.Uniform && v.Storage != types.Buffer ||
		v.Layout.Has(types.PushConstant) || v.Layout.Has(types.ShaderRecord) || v.Layout.Has(types.DescriptorHeap) {
		return false
	}
	base := p.Types.Base(v.Type)
	return base.IsOpaque() || base.Kind() == types.KindIntrinsic || p.Block(v) != nil
}

// Function is a function that the shader declares.
type Function struct {
	Name       string
	Pos        diag.Pos
	Index      uint32 // in Program.Functions
	Result     types.Type
	Precision  types.Precision // of the result
	Precise    bool
	NonUniform bool
	Params     []*Variable

	Defined bool
	Skipped bool // nothing can call it, and its body passed in an earlier shader, so Body and Calls are empty
	Body    Stmt
	End     diag.Pos // of the body's closing brace
	Control grammar.FunctionControl
	Calls   []CallSite

	// Instruction is set for a function that GL_EXT_spirv_intrinsics binds to one.
	Instruction *Instruction
}

// CallSite is a call that a function makes.
type CallSite struct {
	Callee *Function
	Pos    diag.Pos
}

// Instruction is an instruction given by number.
type Instruction struct {
	Set      string // empty for a core instruction
	Op       uint32
	Variadic bool
}
