package program

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// ExprKind is a kind of expression.
type ExprKind uint8

// The kinds, with their operands and the meaning of Ref.
const (
	NoExpr       ExprKind = iota // left out, or in error
	Constant                     // Ref is the index of its first component in Values
	Var                          // Ref indexes Variables
	Member                       // struct or reference; Ref is the member's index
	Index                        // composite, index
	Swizzle                      // vector or scalar; Ref has two bits for each component
	Unary                        // operand
	Binary                       // left, right; both have one scalar type, except in a shift
	Logical                      // left, right: && or ||
	Conditional                  // condition, then, else
	Sequence                     // left, right
	Assign                       // target, value; Op is token.Assign or the operator to apply. ++x is x += 1
	PostAssign                   // the same, with the old value as the result
	Convert                      // operand, which has the same shape or is, or becomes, an address
	Construct                    // parts, already of the right scalar type
	Zero                         // the initializer {}
	Call                         // arguments; Ref indexes Functions
	BuiltinCall                  // arguments; Ref indexes Overloads
	Length                       // a runtime array, or a cooperative matrix, which is not evaluated
	NonUniform                   // operand
	String                       // Ref indexes Strings
	FunctionName                 // Ref indexes Functions
)

// Trait is a set of facts about an expression.
type Trait uint8

// The traits.
const (
	Spec       Trait = 1 << iota // it is constant once the module is specialized, and not before
	Unreadable                   // it is, or is in, something declared writeonly
	Effects                      // evaluating it may write to something
)

// Expr is an expression.
//
// Go keeps a struct in registers only if it has at most four fields, as have those within it.
// With all nine at one level, copying expressions through memory took half the checker's time.
type Expr struct {
	exprHead
	Type types.Type
	Pos  diag.Pos
	exprLinks
}

type exprHead struct {
	Kind      ExprKind
	Op        token.Kind
	Traits    Trait
	Precision types.Precision
}

type exprLinks struct {
	Ref uint32
	// Its operands, in Exprs.
	First, Count uint32
}

// NewExpr returns an expression that has no operands yet.
func NewExpr(kind ExprKind, typ types.Type, pos diag.Pos) Expr {
	return Expr{exprHead: exprHead{Kind: kind}, Type: typ, Pos: pos}
}

// WithOp returns e with that operator.
func (e Expr) WithOp(op token.Kind) Expr { e.Op = op; return e }

// WithRef returns e with that Ref.
func (e Expr) WithRef(ref uint32) Expr { e.Ref = ref; return e }

// WithTraits returns e with just those traits.
func (e Expr) WithTraits(traits Trait) Expr { e.Traits = traits; return e }

// WithPrecision returns e with that precision.
func (e Expr) WithPrecision(p types.Precision) Expr { e.Precision = p; return e }

// IsSpec reports whether the expression is made of specialization constants.
func (e *Expr) IsSpec() bool { return e.Traits&Spec != 0 }

// IsConstantOrSpec reports whether the expression is a constant expression of either kind.
func (e *Expr) IsConstantOrSpec() bool { return e.Kind == Constant || e.IsSpec() }

// IsAccess reports whether the expression selects a part of its first operand.
func (e *Expr) IsAccess() bool { return e.Kind >= Member && e.Kind <= Swizzle }

// Selected returns which component of its operand a swizzle has in position n.
func (e *Expr) Selected(n int) int { return int(e.Ref >> (2 * n) & 3) }

// Operands returns the operands of an expression.
func (p *Program) Operands(e *Expr) []Expr { return p.Exprs[e.First : e.First+e.Count] }

// Operand returns one operand of an expression.
func (p *Program) Operand(e *Expr, n int) *Expr { return &p.Exprs[int(e.First)+n] }

// Node completes an expression with its operands.
func (p *Program) Node(e Expr, operands ...Expr) Expr {
	e.First, e.Count = uint32(len(p.Exprs)), uint32(len(operands))
	for i := range operands {
		e.Traits |= operands[i].Traits & Effects
		p.Exprs = append(p.Exprs, operands[i])
	}
	return e
}

// Value returns the components of a Constant: matrices by column, arrays and structs flattened.
func (p *Program) Value(e *Expr) []uint64 {
	return p.Values[e.Ref : e.Ref+p.Types.Summary(e.Type).Components]
}

// Members returns the members of a struct, or of the block that a reference points to.
func (p *Program) Members(typ types.Type) []types.Member {
	if typ.Kind() == types.KindReference {
		typ = p.Types.Reference(typ).Block
	}
	return p.Types.Struct(typ).Members
}

// PartCount returns how many members, elements, columns or components a composite type has.
func (p *Program) PartCount(typ types.Type) int {
	if typ.IsStruct() {
		return len(p.Members(typ))
	}
	return int(p.Types.Length(typ).Value)
}

// JoinsAtRunTime reports whether specialization decides which components of a constructor's arguments go where.
func (p *Program) JoinsAtRunTime(typ types.Type, args []Expr) bool {
	if typ.IsArray() || typ.IsStruct() {
		return false
	}
	for i := range args {
		if arg := args[i].Type; !arg.IsScalar() && (p.Types.Length(typ).Spec != 0 || p.Types.Length(arg).Spec != 0) {
			return true
		}
	}
	return false
}

// PartType returns the type of one of those parts.
func (p *Program) PartType(typ types.Type, n int) types.Type {
	if typ.IsStruct() {
		return p.Members(typ)[n].Type
	}
	return p.Types.Element(typ)
}

// StmtKind is a kind of statement.
type StmtKind uint8

// The kinds, with what they hold.
const (
	Block    StmtKind = iota // children
	Scope                    // children, some of which declare names that end with it
	Evaluate                 // Expr
	Declare                  // Ref indexes Variables
	If                       // Expr; children: then, else; Ref indexes Hints
	While                    // Expr, if any; children: what precedes each test, body, step; Ref indexes Hints
	DoWhile                  // the same
	Switch                   // Expr; children, Case among them; Ref indexes Hints
	Case                     // Expr, which is NoExpr for default
	Break
	Continue
	Return // Expr, if any
	Exit   // Ref is the grammar.Op: discard, demote, or the end of a ray
)

// Stmt is a statement.
type Stmt struct {
	Kind StmtKind
	Pos  diag.Pos
	Ref  uint32
	Expr Expr
	// Its children, in Stmts.
	First, Count uint32
}

// Children returns the statements within a statement.
func (p *Program) Children(s *Stmt) []Stmt { return p.Stmts[s.First : s.First+s.Count] }

// Hint is a loop or selection control.
type Hint struct {
	Mask   uint32
	Params []uint32 // in the order of their bits
}

// StaysInPlace reports whether a NonUniform stands for a resource itself, and not for a copy of its operand.
func (p *Program) StaysInPlace(e *Expr) bool {
	return p.Types.Base(e.Type).IsOpaque() || p.Types.IsBlock(e.Type) && p.Operand(e, 0).Kind == Index
}
