package syntax

import (
	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// Vocabulary knows what the language makes of each name. It looks a name up when first
// asked, and remembers the answer for as long as the preprocessor keeps its names.
type Vocabulary struct {
	*token.Names
	epoch uint32
	words []word

	// The parser looks at one of these for every token, so they are small and stand apart from words.
	meanings []settledMeaning
	changing []token.Name // those that another dialect unsettles
}

type settledMeaning struct {
	meaning
	settled bool
}

func (v *Vocabulary) changeDialect() {
	for _, name := range v.changing {
		v.meanings[name].settled = false
	}
	v.changing = v.changing[:0]
}

type word struct {
	known    bool
	special  bool // some dialect has it as a keyword, a type name or a reserved word
	keyword  Keyword
	reserved *dialect.Need
	entry    *builtin.Entry
}

func (v *Vocabulary) attach(names *token.Names) {
	if v.Names != names || v.epoch != names.Epoch {
		*v = Vocabulary{Names: names, epoch: names.Epoch, words: v.words[:0], meanings: v.meanings[:0]}
		v.learnKeywords()
		v.meanings[0].settled = true // the name of every punctuator
	}
	v.coverNames()
}

func (v *Vocabulary) coverNames() {
	const spare = 256 // for the keywords
	if v.Len() > cap(v.words) {
		v.words = arena.Reserve(v.words, v.Len()-len(v.words)+spare)
		v.meanings = arena.Reserve(v.meanings, cap(v.words)-len(v.meanings))
	}
	v.words = append(v.words, make([]word, v.Len()-len(v.words))...)
	v.meanings = append(v.meanings, make([]settledMeaning, v.Len()-len(v.meanings))...)
}

// learnKeywords comes first, so that no other name needs a search for it among them.
func (v *Vocabulary) learnKeywords() {
	note := func(text string, keyword Keyword, reserved *need) {
		name := v.Intern(text)
		v.coverNames()
		v.words[name] = word{keyword: keyword, reserved: reserved}
	}
	note("uint", NoKeyword, nil) // for joinUnsignedInt
	for _, row := range &reservedWords {
		for _, text := range row.words {
			note(text, NoKeyword, row.where)
		}
	}
	for k := range NumKeywords {
		if row := &keywords[k]; row.name != "" {
			note(row.name, k, row.reserved)
		}
	}
}

func (v *Vocabulary) word(name token.Name) *word {
	w := &v.words[name]
	if !w.known {
		w.learn(v.Text(name))
	}
	return w
}

func (w *word) learn(text string) {
	w.known, w.entry = true, builtin.Lookup(text)
	w.special = w.keyword != NoKeyword || w.reserved != nil || w.entry != nil && len(w.entry.TypeNames) > 0
}

// Builtin returns what the built-in library has under the name, or nil.
func (v *Vocabulary) Builtin(name token.Name) *builtin.Entry { return v.word(name).entry }

// KeywordNeed returns when the name is a keyword or a type name, or nil if it never is.
func (v *Vocabulary) KeywordNeed(name token.Name) *dialect.Need {
	switch w := v.word(name); {
	case w.keyword != NoKeyword:
		return keywords[w.keyword].need
	case w.entry != nil && len(w.entry.TypeNames) > 0:
		return w.entry.TypeNames[0].Need
	}
	return nil
}

// meaning is what a word is in one dialect.
type meaning struct {
	keyword  Keyword
	typeName uint8 // for a TypeName, which of its entry's
	reserved bool  // using it is an error; the rest then says what it would have been
}

func (w *word) meaningIn(d *dialect.Dialect) meaning {
	if w.keyword != NoKeyword && d.Meets(keywords[w.keyword].need) {
		return meaning{keyword: w.keyword}
	}
	var found meaning
	if w.reserved != nil && d.Meets(w.reserved) {
		found = meaning{keyword: w.keyword, reserved: true}
	}
	if w.entry == nil {
		return found
	}
	for i, t := range w.entry.TypeNames {
		switch {
		case t.Fields != nil: // a built-in struct's name is an ordinary identifier
		case d.Meets(t.Need):
			return meaning{keyword: TypeName, typeName: uint8(i)}
		case t.Reserved != nil && d.Meets(t.Reserved):
			found = meaning{TypeName, uint8(i), true}
		}
	}
	return found
}
