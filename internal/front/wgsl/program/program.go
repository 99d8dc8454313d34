// Package program holds what checking learns about a WGSL module, in tables beside its tree.
// Uniformity analysis and emission read it, and so can an editor: the tree binds each use to its
// declaration, and the tables here give every node its type and value.
package program

import (
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/constant"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
)

// Program is a checked module.
type Program struct {
	*syntax.Tree
	Types     types.Table
	Constants constant.Pool
	Library   builtin.Library
	Enabled   builtin.Extension

	Infos      []Info       // by node
	Attributes []Attributes // the first is that of whatever has none
	Functions  []Function   // each after those that it calls
	// Uses holds, for each function in turn, the module-scope variables and the functions that it names.
	Uses []syntax.ID
}

// Class says what sort of thing an expression or a declaration is.
type Class uint8

// The classes.
const (
	Invalid   Class = iota // it has an error
	Value                  // of the Type
	Reference              // to memory that holds the Type; wherever a value is needed, it is loaded
	TypeName
	Generator // a type without its template list, such as vec3 or array
	Enumerant // an address space, an access mode or a texel format
	Declared  // a function of the source; Index is its place in Functions
	Builtin   // a built-in function; Index is a builtin.Function, and Overload the one that was chosen
	Bitcast
)

// Phase is how early an expression can be evaluated.
type Phase uint8

// The phases.
const (
	Const Phase = iota
	Override
	Runtime
)

// Flags say more about a node.
type Flags uint8

// The flags.
const (
	Partial   Flags = 1 << iota // a reference or pointer to less than its whole root
	Component                   // a reference to a component of a vector
	Indexed                     // a let or a parameter whose value has an index that is not a constant
	Used                        // a declaration that an identifier names
	Assigned                    // the left side of an assignment
)

// Info describes a node. An automatic conversion changes it in place: only constants have one.
type Info struct {
	Type  types.Type
	Value constant.Value // if the Phase is Const
	// Root is the variable or pointer parameter that a reference or a pointer leads into.
	Root syntax.ID
	// Index is a member's place in its struct, a Swizzle, or what the Class says. For a module-scope
	// variable, an override, a member, a parameter or a result, it is a place in Attributes.
	Index uint32

	Class    Class
	Phase    Phase
	Space    types.Space  // of a reference
	Access   types.Access // of a reference; of a pointer parameter, what its function does through it
	Flags    Flags
	Behavior Behavior // of a statement
	Overload uint8
	Severity Severity // of a built-in function that is called in non-uniform control flow
}

// Operand returns the node's type, and its value if it is a constant.
func (i *Info) Operand() constant.Operand { return constant.Operand{Type: i.Type, Value: i.Value} }

// Swizzle holds two bits for each component that a swizzle takes, the first lowest.
type Swizzle uint32

// At returns the component that the swizzle puts in place i.
func (s Swizzle) At(i int) int { return int(s >> (2 * i) & 3) }

// Behavior is the set of ways in which a statement can end.
type Behavior uint8

// The ways.
const (
	Next Behavior = 1 << iota
	Return
	Break
	Continue
)

// Severity is that of a diagnostic filter.
type Severity uint8

// The severities, from the worst.
const (
	Error Severity = iota
	Warning
	Information
	Off
)

// Function describes a function of the source.
type Function struct {
	Decl   syntax.ID
	Result types.Type // Void if it has none
	Stage  front.Stage
	Size   [3]syntax.ID // the arguments of @workgroup_size; zero for one that is left out
	// Its part of Program.Uses.
	FirstUse, EndUse int32
	MustUse          bool

	// These two cover the functions that it calls as well.
	Collective builtin.Flags // of the calls that must be in uniform control flow
	Branches   bool
}

// Info returns what is known about a node.
func (p *Program) Info(id syntax.ID) *Info { return &p.Infos[id] }

// Function returns the function that a node declares.
func (p *Program) Function(decl syntax.ID) *Function { return &p.Functions[p.Infos[decl].Index] }

// AttributesOf returns the attributes of a module-scope variable, an override, a member, a parameter or a result.
func (p *Program) AttributesOf(decl syntax.ID) *Attributes { return &p.Attributes[p.Infos[decl].Index] }

// Overload returns the built-in function that the identifier of a call stands for.
func (p *Program) Overload(callee syntax.ID) *builtin.Overload {
	info := p.Info(callee)
	return &p.Library.Overloads(builtin.Function(info.Index))[info.Overload]
}

// Operator returns what a binary operator does with operands made of a scalar.
func Operator(op syntax.Token, scalar types.Type) build.Operator {
	switch {
	case op == syntax.AndAnd || op == syntax.And && scalar == types.Bool:
		return build.LogicalAnd
	case op == syntax.OrOr || op == syntax.Or && scalar == types.Bool:
		return build.LogicalOr
	}
	return operators[op]
}

var operators = [...]build.Operator{
	syntax.Plus: build.Add, syntax.Minus: build.Subtract, syntax.Star: build.Multiply, syntax.Slash: build.Divide,
	syntax.Percent: build.Remainder, syntax.And: build.And, syntax.Or: build.Or, syntax.Xor: build.Xor,
	syntax.ShiftLeft: build.ShiftLeft, syntax.ShiftRight: build.ShiftRight, syntax.Less: build.Less,
	syntax.Greater: build.Greater, syntax.LessEqual: build.LessEqual, syntax.GreaterEqual: build.GreaterEqual,
	syntax.Equal: build.Equal, syntax.NotEqual: build.NotEqual, syntax.Not: build.LogicalNot, syntax.Tilde: build.Complement,
}

// UnaryOperator returns what -, ! or ~ does.
func UnaryOperator(op syntax.Token) build.Operator {
	if op == syntax.Minus {
		return build.Negate
	}
	return operators[op]
}
