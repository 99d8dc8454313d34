package main

import (
	"fmt"
	"slices"
	"strings"
)

const formWords = 8

// form is a grammar.Form in the making.
type form struct {
	kinds     []string
	least     int
	subject   int
	condition string
	admitted  [2]uint64
}

// noForm is one that nothing fits.
const noForm = "Form{least: 1}"

// formOf describes as many of the operands as have a kind that depends on at most one value.
func formOf(operands []operand, kinds []kind) string {
	var f form
	for i, o := range operands {
		k := kinds[slices.IndexFunc(kinds, func(k kind) bool { return k.Kind == o.Kind })]
		last, required, free := i == len(operands)-1, o.Quantifier == "", f.condition == ""
		switch isWord := k.Category == "Id" || k.Kind == "LiteralInteger"; {
		case isWord:
			f.add(o.Kind, required, o.Quantifier == "*")
		case required && last && free && k.Kind == "LiteralContextDependentNumber":
			f.add(o.Kind, true, true)
		case required && last && free && k.Kind == "LiteralString":
			f.subject, f.condition = i, "terminated"
			f.add(o.Kind, true, true)
		case required && free && strings.HasSuffix(k.Category, "Enum"):
			f.addEnumerant(k, last)
		case required:
			return noForm
		default:
			return f.literal()
		}
	}
	return f.literal()
}

func (f *form) add(kind string, required, repeats bool) {
	if f.kinds = append(f.kinds, "Kind"+kind); required {
		f.least++
	}
	for repeats && len(f.kinds) < formWords {
		f.kinds = append(f.kinds, "Kind"+kind)
	}
}

// addEnumerant admits the values that have no parameter and, at the end, those that have one number.
func (f *form) addEnumerant(k kind, last bool) {
	f.subject, f.condition = len(f.kinds), "enumerated"
	f.add(k.Kind, true, false)
	var bare, numbered uint64
	for _, e := range k.Enumerants {
		switch p := e.Parameters; {
		case len(p) == 0:
			bare |= 1 << e.Value
		case len(p) == 1 && p[0].Kind == "LiteralInteger" && p[0].Quantifier == "":
			numbered |= 1 << e.Value
		}
	}
	if f.admitted = [2]uint64{bare, bare}; last {
		f.admitted[1] = numbered
		f.add("LiteralInteger", false, false)
	}
}

func (f *form) literal() string {
	if f.least > formWords {
		return noForm
	}
	most := min(len(f.kinds), formWords)
	if f.condition == "enumerated" {
		most = min(most, f.least+len(f.admitted)-1)
	}
	kinds := f.kinds[:most]
	for len(kinds) > 0 && kinds[len(kinds)-1] == "KindIdRef" { // the zero value
		kinds = kinds[:len(kinds)-1]
	}
	text := fmt.Sprintf("Form{least: %d, most: %d", f.least, most)
	if len(kinds) > 0 {
		text += ", Kinds: [FormWords]Kind{" + strings.Join(kinds, ", ") + "}"
	}
	if f.condition != "" {
		text += fmt.Sprintf(", subject: %d, condition: %s", f.subject, f.condition)
	}
	if f.admitted != [2]uint64{} {
		text += fmt.Sprintf(", admitted: [2]uint64{%#x, %#x}", f.admitted[0], f.admitted[1])
	}
	return text + "}"
}
