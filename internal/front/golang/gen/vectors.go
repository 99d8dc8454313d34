package main

import (
	"bytes"
	_ "embed"
	"strconv"
	"strings"
	"text/template"
)

//go:embed vectors.tmpl
var vectorTemplate string

// element is a type of component.
type element struct {
	Prefix, Type, Method string
}

var elements = [...]element{{"", "float32", "Float"}, {"I", "int32", "Int"}, {"U", "uint32", "Uint"}}

type vector struct {
	element
	N int
}

func (v vector) Name() string   { return v.Sized(v.N) }
func (v vector) IsFloat() bool  { return v.element == elements[0] }
func (v vector) Wider() vector  { return vector{v.element, v.N + 1} }
func (v vector) Last() string   { return strings.ToLower("XYZW"[v.N-1 : v.N]) }
func (v vector) fields() string { return "XYZW"[:v.N] }

func (v vector) Sized(n int) string { return v.Prefix + "Vec" + strconv.Itoa(n) }

// Each joins a copy of the pattern for each component. In it, # stands for the field, @ for
// the same in lower case, and $ for its index.
func (v vector) Each(pattern string) string { return v.Pick(v.fields(), pattern) }

// Pick is Each over the given fields.
func (vector) Pick(fields, pattern string) string {
	var parts []string
	for i, field := range strings.Split(fields, "") {
		parts = append(parts, strings.NewReplacer("#", field, "@", strings.ToLower(field), "$", strconv.Itoa(i)).Replace(pattern))
	}
	return strings.Join(parts, ", ")
}

// Others lists the vectors of the same size with other components.
func (v vector) Others() (others []vector) {
	for _, e := range elements {
		if e != v.element {
			others = append(others, vector{e, v.N})
		}
	}
	return others
}

// Swizzles lists the selections of distinct components: for integers, only those in order.
func (v vector) Swizzles() (swizzles []string) {
	for queue := strings.Split(v.fields(), ""); len(queue) > 0; queue = queue[1:] {
		if len(queue[0]) > 1 && queue[0] != v.fields() {
			swizzles = append(swizzles, queue[0])
		}
		for i, field := range v.fields() {
			if !strings.ContainsRune(queue[0], field) && (v.IsFloat() || !strings.ContainsAny(queue[0], v.fields()[i:])) {
				queue = append(queue, queue[0]+string(field))
			}
		}
	}
	return swizzles
}

type operator struct{ Name, Symbol, Instruction string }

// Operators lists the methods that work on corresponding components. Integer division has no
// instruction, because Go defines cases that SPIR-V leaves open.
func (v vector) Operators() []operator {
	if v.IsFloat() {
		return []operator{{"Add", "+", "OpFAdd"}, {"Sub", "-", "OpFSub"}, {"Mul", "*", "OpFMul"}, {"Div", "/", "OpFDiv"}}
	}
	return []operator{
		{"Add", "+", "OpIAdd"}, {"Sub", "-", "OpISub"}, {"Mul", "*", "OpIMul"}, {"Div", "/", ""}, {"Rem", "%", ""},
		{"And", "&", "OpBitwiseAnd"}, {"Or", "|", "OpBitwiseOr"}, {"Xor", "^", "OpBitwiseXor"},
	}
}

// Product spells the matrix m times the vector v.
func (v vector) Product() string {
	terms := strings.Split(v.Each("m[$].Scale(v.#)"), ", ")
	return terms[0] + ".Add(" + strings.Join(terms[1:], ").Add(") + ")"
}

func vectors(string) ([]byte, error) {
	var all []vector
	for _, e := range elements {
		all = append(all, vector{e, 2}, vector{e, 3}, vector{e, 4})
	}
	out := bytes.NewBufferString(header)
	err := template.Must(template.New("").Parse(vectorTemplate)).Execute(out, all)
	return out.Bytes(), err
}
