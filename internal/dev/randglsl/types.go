package randglsl

import (
	"fmt"
	"strings"
)

type kind int

const (
	boolKind kind = iota
	intKind
	uintKind
	floatKind
	matrixKind
	arrayKind
	structKind
)

// typ is a type. Equal types are one pointer.
type typ struct {
	name  string
	kind  kind   // of a vector, that of its components
	parts []*typ // none for a scalar
}

func (t *typ) size() int { return max(len(t.parts), 1) }

// basic returns a scalar or vector type.
func (g *generator) basic(k kind, size int) *typ { return g.types[4*int(k)+size-1] }

func (g *generator) declareTypes() {
	for k, name := range [...]string{"bool", "int", "uint", "float"} {
		scalar := &typ{name: name, kind: kind(k)}
		g.types = append(g.types, scalar)
		for n := 2; n <= 4; n++ {
			g.types = append(g.types, &typ{fmt.Sprint([...]string{"b", "i", "u", ""}[k], "vec", n), kind(k), repeat(scalar, n)})
		}
	}
	n := 2 + g.IntN(2)
	g.types = append(g.types, &typ{fmt.Sprint("mat", n), matrixKind, repeat(g.basic(floatKind, n), n)})
	for range g.IntN(4) {
		if element := g.anyType(); g.chance(50) && element.kind != arrayKind {
			g.declareArray(element, 1+g.IntN(5))
			continue
		}
		t, fields := &typ{name: g.name("S"), kind: structKind}, ""
		for i := range 1 + g.IntN(3) {
			t.parts = append(t.parts, g.anyType())
			fields += fmt.Sprintf("%s m%d; ", t.parts[i].name, i)
		}
		g.line("struct %s { %s};", t.name, fields)
		g.types = append(g.types, t)
	}
}

func (g *generator) declareArray(element *typ, n int) {
	g.types = append(g.types, &typ{fmt.Sprintf("%s[%d]", element.name, n), arrayKind, repeat(element, n)})
}

func repeat(t *typ, n int) (parts []*typ) {
	for range n {
		parts = append(parts, t)
	}
	return parts
}

func (g *generator) anyType() *typ {
	const basics = 16
	switch {
	case g.chance(25):
		return pick(g, g.types[basics:]...)
	case g.chance(50):
		return g.basic(pick(g, boolKind, intKind, intKind, uintKind, uintKind, floatKind, floatKind), 1)
	}
	return pick(g, g.types[:basics]...)
}

func (g *generator) literal(t *typ) string {
	switch {
	case t.kind <= floatKind && t.parts != nil && g.chance(50):
		return t.name + "(" + g.literal(t.parts[0]) + ")"
	case t.parts != nil:
		return construct(t, g.literal)
	case t.kind == boolKind:
		return pick(g, "true", "false")
	case t.kind == floatKind:
		return fmt.Sprintf("(%.4f)", pick(g, 0, 1, -1, 2, 0.5, float64(g.IntN(513)-256)/16))
	}
	bits := pick(g, 0, 0, 1, 1, 2, 1<<32-1, 1<<31, 1<<31-1, g.Uint32N(32), g.Uint32N(32), g.Uint32())
	if t.kind == uintKind {
		return fmt.Sprintf("%#xu", bits)
	}
	return fmt.Sprintf("%#x", bits)
}

func construct(t *typ, part func(*typ) string) string {
	parts := make([]string, len(t.parts))
	for i, p := range t.parts {
		parts[i] = part(p)
	}
	return t.name + "(" + strings.Join(parts, ", ") + ")"
}

// member returns the text that selects a part by a constant.
func member(t *typ, i int) string {
	switch t.kind {
	case structKind:
		return fmt.Sprint(".m", i)
	case arrayKind, matrixKind:
		return fmt.Sprintf("[%d]", i)
	}
	return "." + "xyzw"[i:i+1]
}

// place returns a variable or a part of one that has the wanted type, or "" if it finds none.
// Any type will do if want is nil.
func (g *generator) place(want *typ, write bool, depth int) (string, *typ) {
	for range min(8, 2*len(g.scope)) {
		v := pick(g, g.scope...)
		if write && (v.readOnly || v.global && g.current.pure) {
			continue
		}
		for text, t := v.name, v.typ; ; {
			if t == want || want == nil && (t.parts == nil || g.chance(40)) {
				return text, t
			}
			if t.parts == nil {
				break
			}
			step, part := g.step(t, want, write, depth)
			text, t = text+step, part
			if len(step) > 2 && step[0] == '.' && step[1] != 'm' && t != want { // no swizzle of a swizzle
				if want == nil {
					return text, t
				}
				break
			}
		}
	}
	return "", nil
}

// step selects a part of a composite, or some components of a vector.
func (g *generator) step(t, want *typ, write bool, depth int) (string, *typ) {
	n := len(t.parts)
	if want == nil && t.kind <= floatKind && g.chance(40) {
		want = g.basic(t.kind, 2+g.IntN(n-1))
	}
	if want != nil && want.kind == t.kind && t.kind <= floatKind && want.size() > 1 && (want.size() <= n || !write) {
		swizzle, order := ".", g.Perm(n)
		for i := range want.size() {
			if !write {
				i = g.IntN(n)
			}
			swizzle += "xyzw"[order[i] : order[i]+1]
		}
		return swizzle, want
	}
	if t.kind != structKind && depth > 0 && g.chance(20) {
		return fmt.Sprintf("[%s %% %du]", g.value(g.basic(uintKind, 1), depth-1), n), t.parts[0]
	}
	i := g.IntN(n)
	return member(t, i), t.parts[i]
}
