package text

// call is the innermost call that a token is in.
type call struct {
	callee, commas int32
}

var noCall = call{callee: -1}

// bracket is a parenthesis or a square bracket that is open.
type bracket struct {
	call
	isCall bool // otherwise its commas do not part arguments, and call is the one around it
}

// Call returns the index of the word before the innermost open parenthesis at or before a token,
// or -1, and how many commas have come since.
func (f *File) Call(i int) (callee, commas int) {
	if f.calls == nil {
		f.findCalls()
	}
	if i < 0 || i >= len(f.calls) {
		return -1, 0
	}
	return int(f.calls[i].callee), int(f.calls[i].commas)
}

func (f *File) findCalls() {
	var inCode, inDirective []bracket // a directive may stand among a call's arguments
	f.calls = make([]call, len(f.Tokens()))
	for i, t := range f.Tokens() {
		open := &inCode
		if t.Directive != 0 {
			if open = &inDirective; t.Directive != f.Token(i-1).Directive {
				inDirective = inDirective[:0]
			}
		}
		if t.Kind == Mark {
			*open = f.afterMark(*open, i)
		}
		f.calls[i] = innermost(*open)
	}
}

func innermost(open []bracket) call {
	if len(open) == 0 {
		return noCall
	}
	return open[len(open)-1].call
}

// afterMark returns the brackets that are open after a token of kind Mark.
func (f *File) afterMark(open []bracket, i int) []bracket {
	switch c, last := f.Bytes[f.Token(i).Start], len(open)-1; {
	case c == '(' && f.Token(i-1).Kind == Word:
		return append(open, bracket{call{callee: int32(i - 1)}, true})
	case c == '(' || c == '[':
		return append(open, bracket{call: innermost(open)})
	case c == ';' || c == '{' || c == '}':
		return open[:0]
	case last < 0:
	case c == ')' || c == ']':
		return open[:last]
	case c == ',' && open[last].isCall:
		open[last].commas++
	}
	return open
}
