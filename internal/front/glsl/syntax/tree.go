// Package syntax parses GLSL tokens, one top-level declaration at a time.
//
// A tree lives only until the next declaration is parsed, so however long a shader is,
// parsing works in the same small, warm piece of memory.
package syntax

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// ExprKind is a kind of expression.
type ExprKind uint8

// The kinds, with what Expr.Operands holds.
const (
	NoExpr      ExprKind = iota // left out, as in "[]"
	BadExpr                     // a syntax error, which has been reported; perhaps what was read before it
	Name                        // Name
	Number                      // Name is the spelling
	String                      // Name is the text
	True                        //
	False                       //
	TypeExpr                    // Type
	Call                        // callee, arguments...
	Member                      // object; Name is the member or the swizzle
	Index                       // object, index
	Prefix                      // operand
	Postfix                     // operand
	Binary                      // left, right; the comma is one too
	Assign                      // target, value
	Conditional                 // condition, then, else
	NonUniform                  // operand
	List                        // items, between braces or brackets
)

// Expr is an expression. Pos is that of its operator, if it has one.
type Expr struct {
	Kind     ExprKind
	Op       token.Kind
	height   uint16
	Pos      diag.Pos
	Name     token.Name
	last     int32 // the index of its last token
	Operands []Expr
	Type     *TypeSpec
}

// TypeSpec is a type as written.
type TypeSpec struct {
	Pos     diag.Pos
	Keyword Keyword // TypeName, Struct, InlineBlock, SPIRVType, or NoKeyword for a declared name
	Name    token.Name
	Builtin *builtin.TypeName
	Args    []Argument // in angle brackets, or of spirv_type
	Members []Decl     // of a struct or a block
	Dims    []Expr     // array sizes, outermost first
}

// Argument is an item of a list in which each may have a name, a value or both.
type Argument struct {
	Pos   diag.Pos
	Name  token.Name
	Value Expr
}

// Qualifier is one qualifier, with what it has in parentheses.
type Qualifier struct {
	Keyword Keyword
	Pos     diag.Pos
	Args    []Argument
}

// DeclKind is a kind of declaration.
type DeclKind uint8

// The kinds.
const (
	BadDecl          DeclKind = iota
	EmptyDecl                 // a lone semicolon
	Variables                 // Qualifiers Type Names; there may be no names
	Function                  // Qualifiers Type Names[0] (Members) Body
	Block                     // Qualifiers Type.Name {Type.Members} and at most one name
	Requalify                 // Qualifiers Names, with no type; there may be no names
	DefaultPrecision          // precision Qualifiers[0] Type
	ExecutionMode             // Qualifiers[0], which is spirv_execution_mode or its _id form
)

// Decl is a declaration, a member or a parameter.
type Decl struct {
	Kind       DeclKind
	Variadic   bool // the parameters end with "..."
	Skipped    bool // its Body is left empty; see Parser.NextWithoutBody
	Pos        diag.Pos
	Directives int // how many directives come before it
	Qualifiers []Qualifier
	Attributes []Argument
	Type       TypeSpec
	Names      []Declarator
	Members    []Decl // a function's parameters
	Body       *Stmt
	BodyEnd    diag.Pos // of its closing brace
}

// Declarator is one declared name.
type Declarator struct {
	Pos  diag.Pos
	Name token.Name
	Dims []Expr
	Init Expr
}

// StmtKind is a kind of statement.
type StmtKind uint8

// The kinds, with what Stmt holds.
const (
	Empty    StmtKind = iota // nothing, or a syntax error
	ExprStmt                 // Expr
	DeclStmt                 // Decl
	Compound                 // Body
	If                       // Expr; Body is then and, perhaps, else
	For                      // Body is start, condition, step and body
	While                    // as For, with an Empty start and step
	DoWhile                  // likewise
	Switch                   // Expr, Body
	Case                     // Expr, which is NoExpr for default
	Jump                     // Keyword, and Expr for a return
)

// Stmt is a statement.
type Stmt struct {
	Kind       StmtKind
	Keyword    Keyword
	Damaged    bool // a syntax error made the parser skip some of it
	Pos        diag.Pos
	Directives int
	Expr       Expr
	Body       []Stmt
	Decl       *Decl
	Attributes []Argument // each Value is NoExpr or a List
}
