package grammar

// FormWords is the most operand words that a Form describes.
const FormWords = 8

// Form is the usual layout of an instruction's operands. Nearly every instruction
// fits its opcode's form, and so needs no walk over the grammar.
type Form struct {
	// Kinds has the kind of each word. Those past the instruction's end mean nothing.
	Kinds [FormWords]Kind

	least, most uint8 // operand words
	subject     uint8 // the operand that condition is about
	condition   condition
	admitted    [2]uint64 // a bit for each value of an enumerant, at the least length and at the next
}

// condition is what must hold, besides their number, for operands to fit a form.
type condition uint8

const (
	unconditional condition = iota
	enumerated              // the subject's value is admitted
	terminated              // the subject is a string that ends in the last word
)

// Takes is the quick part of Fits: it reports whether any n operand words fit.
func (f *Form) Takes(n int) bool {
	return f.condition == unconditional && n >= int(f.least) && n <= int(f.most)
}

// Admits is another quick part of Fits, for a form that has an enumerant.
func Admits[W ~uint32](f *Form, words []W) bool {
	return f.condition == enumerated && len(words) >= int(f.least) && len(words) <= int(f.most) &&
		f.admitted[len(words)-int(f.least)]>>words[f.subject]&1 != 0
}

// Fits reports whether an instruction with these operand words is well formed, and has f's kinds.
// If not, Classify decides.
func Fits[W ~uint32](f *Form, words []W) bool {
	return f.Takes(len(words)) || Admits(f, words) || endsInText(f, words)
}

func endsInText[W ~uint32](f *Form, words []W) bool {
	if f.condition != terminated || len(words) < int(f.least) || len(words) > int(f.most) {
		return false
	}
	for i := int(f.subject); i < len(words); i++ {
		if endsText(words[i]) {
			return i == len(words)-1
		}
	}
	return false
}

// Form returns the form of an OpExtInst that names the instruction. s may be nil.
func (s *ExtSet) Form(op ExtOp) *Form {
	if s.IsGLSL() { // its operands are all ids
		if in := s.Instruction(op); in != nil {
			return &glslForms[len(in.Operands)]
		}
	}
	return &instructions[0].Form
}

// glslForms is indexed by the number of operands.
var glslForms = [...]Form{
	1: {Kinds: [FormWords]Kind{1: KindLiteralExtInstInteger}, least: 3, most: 3},
	2: {Kinds: [FormWords]Kind{1: KindLiteralExtInstInteger}, least: 4, most: 4},
	3: {Kinds: [FormWords]Kind{1: KindLiteralExtInstInteger}, least: 5, most: 5},
}
