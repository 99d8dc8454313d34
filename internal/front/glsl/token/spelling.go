package token

// NumKinds is one more than the highest kind that the parser sees.
const NumKinds = RightBrace + 1

var spellings = [NumKinds]string{
	EOF: "end of file", Ident: "identifier", Number: "number", String: "string",

	Add: "+", Sub: "-", Mul: "*", Div: "/", Rem: "%", Shl: "<<", Shr: ">>", And: "&", Or: "|", Xor: "^",

	AddAssign: "+=", SubAssign: "-=", MulAssign: "*=", DivAssign: "/=", RemAssign: "%=",
	ShlAssign: "<<=", ShrAssign: ">>=", AndAssign: "&=", OrAssign: "|=", XorAssign: "^=", Assign: "=",

	Less: "<", Greater: ">", LessEqual: "<=", GreaterEqual: ">=", Equal: "==", NotEqual: "!=",
	LogicalAnd: "&&", LogicalOr: "||", LogicalXor: "^^", Not: "!", Tilde: "~", Increment: "++", Decrement: "--",
	Question: "?", Colon: ":", Comma: ",", Dot: ".", Semicolon: ";",
	LeftParen: "(", RightParen: ")", LeftBracket: "[", RightBracket: "]", LeftBrace: "{", RightBrace: "}",
}

// String returns a punctuator's spelling, and for the other kinds what a message calls them.
func (k Kind) String() string {
	if k >= NumKinds {
		return "token"
	}
	return spellings[k]
}
