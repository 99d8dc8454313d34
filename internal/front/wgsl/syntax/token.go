package syntax

import "github.com/goshade/goshade/internal/base/diag"

// Token is a kind of token.
type Token uint8

// The tokens.
const (
	tEnd Token = iota
	tInvalid
	tName
	tReserved
	tInt
	tFloat
	tTemplateOpen
	tTemplateClose
	tOpenParen
	tCloseParen
	tOpenBracket
	tCloseBracket
	tOpenBrace
	tCloseBrace
	tComma
	tColon
	tSemicolon
	tDot
	tAt
	tArrow
	tAssign
	tCompoundAssign
	tIncrement
	tDecrement
	tUnderscore

	Plus
	Minus
	Star
	Slash
	Percent
	And
	Or
	Xor
	ShiftLeft
	ShiftRight
	Less
	Greater
	LessEqual
	GreaterEqual
	Equal
	NotEqual
	AndAnd
	OrOr
	Not
	Tilde

	// The keywords, in alphabetical order.
	tAlias
	tBreak
	tCase
	tConst
	tConstAssert
	tContinue
	tContinuing
	tDefault
	tDiagnostic
	tDiscard
	tElse
	tEnable
	False
	tFn
	tFor
	tIf
	tLet
	tLoop
	tOverride
	tRequires
	tReturn
	tStruct
	tSwitch
	True
	tVar
	tWhile
	numTokens
)

var spellings = [numTokens]string{
	tTemplateOpen: "<", ">", "(", ")", "[", "]", "{", "}", ",", ":", ";", ".", "@", "->", "=", "", "++", "--", "_",
	"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "<", ">", "<=", ">=", "==", "!=", "&&", "||", "!", "~",
	"alias", "break", "case", "const", "const_assert", "continue", "continuing", "default", "diagnostic", "discard",
	"else", "enable", "false", "fn", "for", "if", "let", "loop", "override", "requires", "return", "struct", "switch",
	"true", "var", "while",
}

// String returns the token's spelling, or "" if it has more than one.
func (t Token) String() string { return spellings[t] }

// Compares reports whether the token is a comparison operator.
func (t Token) Compares() bool { return t >= Less && t <= NotEqual }

// IsShift reports whether the token is << or >>.
func (t Token) IsShift() bool { return t == ShiftLeft || t == ShiftRight }

// ShortCircuits reports whether the token is && or ||.
func (t Token) ShortCircuits() bool { return t == AndAnd || t == OrOr }

// Keywords returns the language's keywords. The caller must not change them.
func Keywords() []string { return spellings[tAlias:] }

// token is one token of the source.
type token struct {
	kind Token
	op   Token // of a compound assignment
	name Name  // of a word
	extent
}

type extent struct{ start, end diag.Pos }

// reserved holds the words that no shader may use.
var reserved = [...]string{
	"NULL", "Self", "abstract", "active", "alignas", "alignof", "as", "asm", "asm_fragment", "async", "attribute",
	"auto", "await", "become", "cast", "catch", "class", "co_await", "co_return", "co_yield", "coherent", "column_major",
	"common", "compile", "compile_fragment", "concept", "const_cast", "consteval", "constexpr", "constinit", "crate",
	"debugger", "decltype", "delete", "demote", "demote_to_helper", "do", "dynamic_cast", "enum", "explicit", "export",
	"extends", "extern", "external", "fallthrough", "filter", "final", "finally", "friend", "from", "fxgroup", "get",
	"goto", "groupshared", "highp", "impl", "implements", "import", "inline", "instanceof", "interface", "layout",
	"lowp", "macro", "macro_rules", "match", "mediump", "meta", "mod", "module", "move", "mut", "mutable", "namespace",
	"new", "nil", "noexcept", "noinline", "nointerpolation", "non_coherent", "noncoherent", "noperspective", "null",
	"nullptr", "of", "operator", "package", "packoffset", "partition", "pass", "patch", "pixelfragment", "precise",
	"precision", "premerge", "priv", "protected", "pub", "public", "readonly", "ref", "regardless", "register",
	"reinterpret_cast", "require", "resource", "restrict", "self", "set", "shared", "sizeof", "smooth", "snorm",
	"static", "static_assert", "static_cast", "std", "subroutine", "super", "target", "template", "this", "thread_local",
	"throw", "trait", "try", "type", "typedef", "typeid", "typename", "typeof", "union", "unless", "unorm", "unsafe",
	"unsized", "use", "using", "varying", "virtual", "volatile", "wgsl", "where", "with", "writeonly", "yield",
}
