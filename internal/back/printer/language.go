package printer

import "github.com/goshade/goshade/internal/spv/ir"

// Language spells what differs between languages. Its methods write through the Printer.
type Language interface {
	// Op returns the row for an instruction in a function, or a zero Op if the language has none.
	// It is asked once, and must not write. Fall back on Common. Besides ordinary
	// instructions it is asked about OpReturn, OpKill and the other terminators with no successor,
	// but never about a load, a store or an access chain of a function's own variable.
	Op(id ir.ID) Op
	// Custom writes an instruction whose row has that form, and returns its precedence. Without the
	// Statement flag it writes one expression; with it, whole lines.
	Custom(id ir.ID) Prec
	// SpellType returns a type's name, as in a constructor. It is asked once for each type.
	SpellType(typ ir.ID) string
	// Literal writes a number of a scalar integer or float type. bits is zero-extended.
	Literal(typ ir.ID, bits uint64) Prec
	// Declare writes a local's declaration, without the initializer or the semicolon.
	Declare(local Local)
	// Hint writes what precedes an if, a switch or a loop whose merge instruction has control bits.
	Hint(merge ir.ID)
}

// Local is a variable to declare in a function.
type Local struct {
	ID   ir.ID // an OpVariable, or the value that it holds
	Type ir.ID
	Name string
	// Initialized says that " = value" follows, and Mutable that it is assigned to elsewhere.
	Initialized, Mutable bool
	// Precise says that it holds the result of arithmetic that has NoContraction.
	Precise bool
}

// Syntax is what a language's statements and names look like. The zero value is close to C.
type Syntax struct {
	// Keywords can name nothing. Builtins can name only members. Spaces separate the words.
	Keywords, Builtins string
	// Reserved, if set, reports whether a name that is in neither list is a keyword all the same.
	Reserved func(name string) bool

	// WGSL asks for loop, continuing and break if in place of do and the comma operator; for
	// lists of case values; for & and * on pointers; and for no parentheses around conditions, and no ?:.
	WGSL bool
	// Precise makes each result of arithmetic with NoContraction end up in a Local that says so.
	Precise bool
	// ValueArguments says that a pointer parameter for which Writes is false can be passed any value.
	ValueArguments bool
	// CountedLoops makes every loop a for loop that counts between constants, as WebGL 1 demands.
	CountedLoops bool
	// NoShortCircuit says that &&, || and ?: evaluate all their operands.
	NoShortCircuit bool

	// Aggregates says how arrays and structs are built from their parts.
	Aggregates Aggregates
	// InitializerLists asks for bare braces in an Initializer, whatever Aggregates says.
	InitializerLists bool
	// Zero is a template for the zero value of an array or a struct, such as "$T()". Empty spells out the parts.
	Zero string
	// Splat is a template for a vector whose components are all $0. Empty is "$T($0)".
	Splat string
	// NonUniform is the function that marks a divergent index into an array of resources, if there is one.
	NonUniform string

	Lines LineMarks
	// MaxDepth is how deeply statements may nest, with each else if a level. Zero is no limit.
	MaxDepth int
}

// Aggregates is a way to build an array or a struct.
type Aggregates uint8

// The ways.
const (
	TypedParens Aggregates = iota // T(a, b)
	TypedBraces                   // T{a, b}
	BareBraces                    // {a, b} for constants; other values are assigned part by part
)

// LineMarks is a way to say which source line a statement came from.
type LineMarks uint8

// The ways.
const (
	NoLines      LineMarks = iota
	LineNumbers            // #line 12
	LinesBefore            // #line 11, for the versions of GLSL where it numbers its own line
	LinesAndFile           // #line 12 "a.frag"
	LineComments           // // a.frag:12
)

// Prec is the precedence of an expression. The greater, the more loosely it binds.
type Prec uint8

// The precedences. Shifts, bitwise operators, comparisons and && get parentheses wherever they
// mix, which WGSL demands and readers of the other languages like.
const (
	Postfix Prec = iota // names, calls, indexing and members
	Unary
	Multiplicative
	Additive
	Shift
	Comparison
	Bitwise
	And
	Or
	Conditional // the most that an argument can be
	loosest
)

// Op is a row of a language's table of operations.
type Op struct {
	Text  string
	Form  Form
	Prec  Prec // of an Infix or a Template
	Sign  Sign
	Flags Flags
}

// IsZero reports whether the row is missing from its table.
func (o *Op) IsZero() bool { return o.Form == Call && o.Text == "" }

// Form says how to read an Op's Text.
type Form uint8

// The forms. Operands are numbered from zero, after the set and number of an extended instruction.
const (
	// Call is the name of a function that takes all the operands.
	Call Form = iota
	// Infix and Prefix are operators.
	Infix
	Prefix
	// Template is text in which $0 to $9 are the operands. Letters may stand before the digit:
	//
	//	$s0 $u0  as a signed or an unsigned integer
	//	$a0      with its own signedness, whatever Sign says
	//	$p0      in parentheses unless it is Postfix
	//	$o0      in parentheses unless it is Unary or tighter
	//	$c0      as an operand of a comparison
	//	$&0      the address of what a pointer points to; plain $0 is the place itself
	//	$t0      the name of its type
	//
	// $T is the name of the result's type, with the signedness of Sign. Under Statement, each line
	// is a statement, $$ is the result's variable, and $m0 is the name of the result's first member.
	Template
	// Custom leaves the instruction to Language.Custom. Text is unused.
	Custom
	// Core is for the instructions that the printer spells itself: loads, stores, chains, calls, composites.
	Core
)

// Sign says which signedness an operation needs of its integer operands, and gives its integer result.
// SPIR-V's types may say otherwise, and the printer then adds casts. A Custom row's Sign is only its result's.
type Sign uint8

// The choices.
const (
	AsIs Sign = iota
	Signed
	Unsigned
	Same // either, as long as all agree
)

// Flags qualify an Op. They are wide so that an Op is copied in halves that do not overlap, which is much quicker.
type Flags uint64

// The flags.
const (
	// Statement says that the row is one or more statements. If it has a result, the printer
	// declares a variable first, which the row assigns: $$, or Printer.Name.
	Statement Flags = 1 << iota
	// Repeats says that a Custom row writes some operand more than once. Templates need not say so.
	Repeats
	// Named gives the result a variable even if it could be written in place.
	Named
	// Compound says that an Infix operator has an assigning form, such as +=.
	Compound
	// AnyRight leaves the signedness of an Infix's right operand alone, and UnsignedRight makes it unsigned.
	AnyRight
	UnsignedRight
)
