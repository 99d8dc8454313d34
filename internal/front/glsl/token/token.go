// Package token defines what the preprocessor hands to the parser.
package token

import "github.com/goshade/goshade/internal/base/diag"

// Kind is a kind of token. Keywords are identifiers here, because the dialect decides which words are.
type Kind uint8

// The kinds. A compound assignment is its operator plus AssignOffset.
const (
	EOF Kind = iota
	Ident
	Number // its spelling is not checked yet
	String // its text has no quotes, and escapes are not resolved yet

	Add
	Sub
	Mul
	Div
	Rem
	Shl
	Shr
	And
	Or
	Xor

	AddAssign
	SubAssign
	MulAssign
	DivAssign
	RemAssign
	ShlAssign
	ShrAssign
	AndAssign
	OrAssign
	XorAssign
	Assign

	Less
	Greater
	LessEqual
	GreaterEqual
	Equal
	NotEqual
	LogicalAnd
	LogicalOr
	LogicalXor
	Not
	Tilde
	Increment
	Decrement
	Question
	Colon
	Comma
	Dot
	Semicolon
	LeftParen
	RightParen
	LeftBracket
	RightBracket
	LeftBrace
	RightBrace

	AssignOffset = AddAssign - Add
)

// Token is a word, number, string or punctuator.
type Token struct {
	Kind  Kind
	Flags uint8 // the preprocessor's own
	Name  Name  // the spelling of an Ident, Number or String
	Pos   diag.Pos
}

// Name is an interned spelling. Names are dense, so they index side tables. Zero is "".
type Name uint32
