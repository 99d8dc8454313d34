package golang_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// The generator writes programs whose results Go defines: nothing panics, floats hold only small
// integers, and the only effect within an expression is on a counter that only calls read.

var integers = []string{"int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"}

var dataTypes = append([]string{"bool", "uint32", "int32", "Inner", "Record", "[3]uint32", "[2]Inner"}, integers...)

// parts lists the selectors of each composite type and their types. # stands for an index.
var parts = map[string][][2]string{
	"Inner":     {{".P", "uint32"}, {".Q[#%2]", "int16"}},
	"Record":    {{".Inner", "Inner"}, {".P", "uint32"}, {".W", "uint64"}, {".B[#%4]", "uint8"}, {".S", "int32"}},
	"[3]uint32": {{"[#%3]", "uint32"}},
	"[2]Inner":  {{"[#%2]", "Inner"}},
	"View":      {{".N.P", "uint32"}, {".N.Q[#%2]", "int16"}, {".K", "int64"}, {".S[0]", "uint32"}},
}

type symbol struct {
	name, typ string
	fixed     bool // a loop's counter
}

type helper struct {
	name            string
	params, results []string
}

type breakable struct {
	label       string
	loops, used bool
}

type generator struct {
	*rand.Rand
	names     int
	variables []symbol
	around    []*breakable
	helpers   []helper
	results   []string // of the function in hand
	literals  int      // function literals around the code in hand
}

func pick[T any](g *generator, list ...T) T { return list[g.IntN(len(list))] }

func (g *generator) fresh(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

// place returns something of that type that can be assigned to, or "" if it finds none.
func (g *generator) place(wanted string, depth int) string {
	for range 12 {
		v := pick(g, g.variables...)
		text, typ := v.name, v.typ
		if elem, isSlice := strings.CutPrefix(typ, "[]"); isSlice {
			text, typ = pick(g, text+"[#%uint32(len("+text+"))]", "(*at("+text+", #))"), elem
		} else if elem, isPointer := strings.CutPrefix(typ, "*"); isPointer {
			text, typ = "(*"+text+")", elem
		}
		for typ != wanted && parts[typ] != nil {
			part := pick(g, parts[typ]...)
			text, typ = text+part[0], part[1]
		}
		if typ == wanted && !v.fixed {
			for strings.Contains(text, "#") {
				text = strings.Replace(text, "#", g.expr("uint32", depth-1), 1)
			}
			return text
		}
	}
	return ""
}

// expr returns an expression that is not constant.
func (g *generator) expr(typ string, depth int) string {
	if depth >= 0 && (depth == 0 || g.IntN(4) == 0 || parts[typ] != nil && g.IntN(2) == 0) {
		if text := g.place(typ, depth); text != "" {
			return text
		}
	}
	of := func(typ string) string { return g.expr(typ, depth-1) }
	switch typ {
	case "Inner":
		return "(Inner{Q: [2]int16{1: " + of("int16") + "}, P: " + of("uint32") + "})"
	case "Record":
		return "(Record{Inner: " + of("Inner") + ", W: " + of("uint64") + "})"
	case "[3]uint32":
		return "([...]uint32{" + of("uint32") + ", 7, " + of("uint32") + "})"
	case "[2]Inner":
		return "([2]Inner{" + of("Inner") + "})"
	case "bool":
		return g.condition(depth)
	}
	if depth <= 0 {
		if v := pick(g, g.variables...); slices.Contains(integers, v.typ) {
			return typ + "(" + v.name + ")"
		}
		return fmt.Sprintf("%s(io.Out[%d])", typ, 2+g.IntN(6))
	}
	return g.arithmetic(typ, of)
}

func (g *generator) arithmetic(typ string, of func(typ string) string) string {
	right := func() string {
		if g.IntN(4) == 0 {
			return pick(g, "1", "3", "8", "127", "^"+typ+"(0)")
		}
		return of(typ)
	}
	switch g.IntN(13) {
	case 8:
		return typ + "(" + pick(g, `"\x00\x7f\x80\xff"`, "[]int64{-1, 1 << 40, 3: "+of("int64")+"}") + "[" + of("uint8") + "%4])"
	case 0:
		return "(" + of(typ) + pick(g, " / (", " % (") + right() + " | 1))"
	case 1:
		return "(" + of(typ) + pick(g, " << ", " >> ") + pick(g, "3", "31", "64", of("uint8"), "("+of(pick(g, "uint32", "uint64", "int32"))+" & 63)") + ")"
	case 2:
		return pick(g, "(-", "(^") + of(typ) + ")"
	case 3:
		return pick(g, "min(", "max(") + of(typ) + ", " + right() + ")"
	case 4, 5:
		return typ + "(" + of(pick(g, integers...)) + ")"
	case 6:
		return typ + "(" + pick(g, "io.tick()", of("Inner")+".sum()") + ")"
	case 7:
		return typ + "(int32(max(float32(" + of("int8") + ")" + pick(g, "*", "+", "-") + "float32(" + of("uint8") + "), -99) / 4))"
	}
	return "(" + of(typ) + pick(g, " + ", " - ", " * ", " & ", " | ", " ^ ", " &^ ") + right() + ")"
}

func (g *generator) condition(depth int) string {
	switch typ := pick(g, dataTypes...); {
	case depth > 0 && g.IntN(3) == 0:
		return pick(g, "(", "!(") + g.expr("bool", depth-1) + pick(g, " && ", " || ") + g.expr("bool", depth-1) + ")"
	case depth > 0 && slices.Contains(integers, typ):
		return "(" + g.expr(typ, depth-1) + pick(g, " < ", " <= ", " > ", " >= ", " != ") + g.expr(typ, depth-1) + ")"
	case depth > 0:
		return "(" + g.expr(typ, depth-1) + pick(g, " == ", " != ") + g.expr(typ, depth-1) + ")"
	}
	return "(" + g.expr("uint32", depth-1) + "%3 != 0)"
}

// argument returns a value of any type, a pointer or a slice included; or "".
func (g *generator) argument(typ string) string {
	switch typ {
	case function:
		return g.function()
	case "View":
		return "(View{" + g.argument("[]uint32") + ", " + g.argument("*Inner") + ", " + g.expr("int64", 1) + "})"
	case "*View":
		return pick(g, "&"+g.argument("View"), "newView("+g.argument("[]uint32")+", "+g.expr("Inner", 1)+")")
	case "[]uint32":
		if g.IntN(5) == 0 {
			return pick(g, "make([]uint32, 3)", "[]uint32{9, "+g.expr("uint32", 1)+"}")
		}
		if array := g.place("[3]uint32", 1); array != "" && g.IntN(2) == 0 {
			return array + "[" + g.expr("uint32", 0) + "%3:]"
		}
		return pick(g, "io.Out[8:]", "io.Out[8:][2+"+g.expr("uint8", 0)+"%4:9]")
	}
	if elem, isPointer := strings.CutPrefix(typ, "*"); isPointer {
		if g.IntN(5) == 0 {
			return "new(" + pick(g, elem, g.expr(elem, 1)) + ")"
		}
		if target := g.place(elem, 1); target != "" {
			return "&" + target
		}
		return map[string]string{"uint32": "&io.Out[9]", "Inner": "&io.Records[1].Inner", "Record": "&io.Records[0]"}[elem]
	}
	return g.expr(typ, 2)
}

func (g *generator) anyType() string {
	if g.IntN(3) == 0 {
		return pick(g, "*uint32", "*Inner", "*Record", "[]uint32", "View", "*View", function)
	}
	return pick(g, dataTypes...)
}

// observe returns a statement that makes the result depend on a variable.
func (g *generator) observe(v symbol) string {
	text, typ := v.name, v.typ
	switch {
	case typ == function:
		return "see(io, " + text + "(5))\n"
	case typ == "bool":
		return "if " + text + " { io.tick() }\n"
	case strings.HasPrefix(typ, "[]"):
		return "see(io, " + text + "[0]+uint32(len(" + text + ")))\n"
	case typ[0] == '*':
		text, typ = "(*"+text+")", typ[1:]
	}
	for parts[typ] != nil {
		part := pick(g, parts[typ]...)
		text, typ = text+strings.ReplaceAll(part[0], "#", fmt.Sprint(g.IntN(12))), part[1]
	}
	return "see(io, " + text + ")\n"
}
